/**
 * Clauses of three agreements, a page each, and two questions that each clause answers: one in its own words, and one
 * in other words. The clauses, the questions and their pairing are model-written and model-labelled.
 */
export const agreements = {
  "lease.pdf": [
    [
      "The termination fee is three months of rent if the tenant leaves before the term ends.",
      "termination fee",
      "early cancellation charge",
    ],
    [
      "The tenant pays a security deposit of 2,400 euros, returned within thirty days.",
      "How large is the security deposit?",
      "money held up front as a guarantee",
    ],
    [
      "No dogs, cats or birds may be kept on the premises without written consent.",
      "Can dogs be kept?",
      "Are pets allowed?",
    ],
    [
      "The landlord repairs the roof, the drains and the boiler at its own expense.",
      "Who repairs the boiler?",
      "Who fixes broken heating?",
    ],
    [
      "Rent rises each January in line with the consumer price index.",
      "When does the rent rise?",
      "inflation adjustment",
    ],
    [
      "The tenant shall not sublet the flat or assign this lease to a third party.",
      "May the flat be sublet?",
      "Can someone else live in my apartment and pay me?",
    ],
    [
      "Two spaces in the underground garage are reserved for the tenant's vehicles.",
      "garage spaces",
      "Where do I park my car?",
    ],
    [
      "Music and power tools must not be audible between 22:00 and 07:00.",
      "music and power tools",
      "quiet hours at night",
    ],
    [
      "The landlord may enter for an inspection after giving 48 hours of notice.",
      "notice before an inspection",
      "Can the owner come inside unannounced?",
    ],
    [
      "Electricity, gas and water are metered and billed to the tenant directly.",
      "How is electricity billed?",
      "Are utilities included?",
    ],
  ],
  "employment.pdf": [
    [
      "The employee is entitled to 28 days of paid annual leave.",
      "days of annual leave",
      "How much vacation do I get?",
    ],
    ["The gross salary is 64,000 euros, paid in twelve equal instalments.", "What is the gross salary?", "yearly wage"],
    [
      "For a year after leaving, the employee shall not work for a rival business.",
      "work for a rival",
      "non-compete restriction",
    ],
    [
      "The first six months are a probationary period.",
      "length of the probationary period",
      "trial phase for new hires",
    ],
    ["Duties may be performed from home on up to three days a week.", "duties from home", "remote working policy"],
    [
      "An absence through illness of over three days needs a doctor's certificate.",
      "doctor's certificate",
      "What if I am sick?",
    ],
    [
      "Inventions and software created in the course of duty belong to the company.",
      "Who do inventions belong to?",
      "intellectual property ownership",
    ],
    [
      "The company contributes five percent to the employee's pension scheme.",
      "pension contribution",
      "retirement savings",
    ],
    ["Hours beyond forty a week are compensated at one and a half times the rate.", "hours beyond forty", "overtime"],
    [
      "Train fares and hotel bills on business trips are refunded against receipts.",
      "hotel bills refunded",
      "travel expense reimbursement",
    ],
  ],
  "supply.pdf": [
    [
      "Neither party is liable for delay caused by war, flood, earthquake or strike.",
      "liable for flood or strike",
      "natural disasters and force majeure",
    ],
    [
      "Invoices are due in thirty days, and overdue sums bear interest at eight percent.",
      "interest on overdue invoices",
      "late payment penalty",
    ],
    [
      "The supplier warrants the goods against defects for twenty-four months.",
      "goods warranted against defects",
      "guarantee for faulty products",
    ],
    [
      "Disputes are settled by arbitration in Geneva under Swiss law.",
      "Where is arbitration held?",
      "Which court decides a disagreement?",
    ],
    [
      "Neither party shall disclose the other's trade secrets or prices.",
      "disclose trade secrets",
      "confidentiality obligation",
    ],
    ["The supplier's total liability shall not exceed the value of the order.", "total liability", "cap on damages"],
    [
      "Goods are delivered by truck to the buyer's warehouse within ten working days.",
      "delivery to the warehouse",
      "How long does shipping take?",
    ],
    [
      "The agreement continues for another year unless either party objects in writing.",
      "agreement continues another year",
      "automatic renewal",
    ],
    [
      "Customer records are stored within the European Union and erased on request.",
      "Where are customer records stored?",
      "personal data privacy",
    ],
    ["Orders of more than 500 units earn a rebate of four percent.", "rebate on 500 units", "bulk discount"],
  ],
};
