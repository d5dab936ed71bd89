/**
 * Paragraphs of three handbooks, a page each, and a question that each answers, worded as a person might ask it. The
 * paragraphs, the questions and their pairing are model-written and model-labelled. The ranking was not tuned on them.
 */
export const handbooks = {
  "site-manual.pdf": [
    [
      "Everyone beyond the gate wears a hard hat, a reflective vest and boots with steel toecaps. Goggles and ear defenders are added in the cutting shed. Visitors borrow theirs from the gatehouse.",
      "What protective equipment is required?",
    ],
    [
      "Lifting stops when the anemometer on the jib shows more than 15 metres a second. The operator then releases the slewing brake and leaves the hook raised and empty.",
      "When is it too windy to use the crane?",
    ],
    [
      "Concrete is not poured below five degrees unless the formwork is heated. Fresh slabs are covered with insulating mats for three days, and their temperature is logged every morning.",
      "casting in cold weather",
    ],
    [
      "Trenches deeper than 1.25 metres are shored or sloped. Spoil is kept at least 60 centimetres from the edge, and a ladder stands within eight metres of anyone below.",
      "How do we stop an excavation from collapsing?",
    ],
    [
      "A qualified person examines each scaffold weekly and after any storm. A green tag at its foot means that it may be used, and a red one forbids access.",
      "How often is scaffolding inspected?",
    ],
    [
      "Timber, metal, rubble and plasterboard go into separate skips. Paint tins and oily rags are locked in the yellow container until a licensed carrier collects them.",
      "waste sorting and recycling",
    ],
    [
      "On a continuous siren, leave your tools and walk to the car park by the north gate. Foremen count their crews there, and nobody returns until the brigade agrees.",
      "Where is the assembly point in an evacuation?",
    ],
    [
      "Welding, grinding and torch work need a permit signed that day. An extinguisher is kept at hand, and someone watches the place for an hour afterwards.",
      "rules for hot work",
    ],
    [
      "Any injury, however slight, and any near miss is entered in the book in the site office before the shift ends. Cases that need a hospital are phoned to the insurer at once.",
      "How do I report an accident?",
    ],
    [
      "Lorries book a half-hour slot a day ahead and wait in the lay-by until called. They reverse only with a banksman, and have their wheels washed before they leave.",
      "scheduling truck deliveries",
    ],
  ],
  "it-policy.pdf": [
    [
      "A passphrase has at least fourteen characters and is used for one service only. Keep them in the vault that we provide. A second factor is needed from outside the office.",
      "How long must my password be?",
    ],
    [
      "If a laptop or a phone goes missing, ring the help desk at any hour so that it can be wiped remotely. A theft must also be notified to the police within two days.",
      "My computer was stolen",
    ],
    [
      "The file servers are copied every night to a second data centre. Daily copies are kept for a month and monthly ones for seven years. The help desk restores a folder within a day.",
      "Can I get back a deleted file?",
    ],
    [
      "Do not open attachments or links in a message that presses you to pay or to sign in. Forward it to the security team with the button in the mail program, and then delete it.",
      "what to do about phishing",
    ],
    [
      "Only programs from the company catalogue may be installed. Ask your manager for any other, and the licence will be checked and bought within a week.",
      "Can I download my own software?",
    ],
    [
      "Guests join the network called Visitor with a code from reception, which lasts one day. It reaches the internet and none of our printers or servers.",
      "wifi for guests",
    ],
    [
      "On a person's last day their accounts are closed at six in the evening. Their mailbox passes to their manager for ninety days, and their badge and devices go back to the front desk.",
      "offboarding a leaver",
    ],
    [
      "Notebooks are exchanged after four years and telephones after three. You may buy the old one at its book value once it has been erased.",
      "When do I get a new laptop?",
    ],
    [
      "Systems may be unavailable on the first Sunday of each month from two to six in the morning, while updates are applied. Longer outages are announced a week before.",
      "planned downtime window",
    ],
    [
      "Customer names, source code and unpublished figures must not be pasted into public chatbots or translation sites. The assistant that we host ourselves may be used for anything.",
      "Am I allowed to use AI tools?",
    ],
  ],
  "home-insurance.pdf": [
    [
      "You bear the first 250 euros of every claim, or 1,000 where the ground has subsided. We take that amount off what we pay.",
      "What is the deductible?",
    ],
    [
      "We pay for harm done by water that escapes from tanks, radiators or washing machines, and for finding the leak. Damp that has built up slowly is not covered.",
      "Is a burst pipe covered?",
    ],
    [
      "Rings, watches and works of art are insured up to 2,000 euros each, unless they are listed in the schedule with a valuation under five years old.",
      "limit for jewellery",
    ],
    [
      "If the house cannot be lived in after an insured event, we pay for a comparable rented home or a hotel for up to twelve months, with kennels for your animals.",
      "temporary accommodation after a fire",
    ],
    [
      "Cover for theft and leaks is suspended once nobody has slept at the house for sixty days in a row. Tell us before a longer absence, and drain the heating.",
      "What if the property is left empty?",
    ],
    [
      "Bicycles are insured anywhere in Europe while they are locked to a fixed object. Electric ones count if their motor is under 250 watts.",
      "Someone took my bike at the station",
    ],
    [
      "You may withdraw within fourteen days of receiving these papers and have the whole premium back, provided that you have claimed nothing.",
      "cooling-off period",
    ],
    [
      "If you are unhappy with our decision, write to our customer relations team. After eight weeks without agreement you may turn to the ombudsman, free of charge.",
      "How do I make a complaint?",
    ],
    [
      "Each year without a claim lowers the next premium by five percent, down to three quarters of the full price. One claim takes away two such years.",
      "no-claims bonus",
    ],
    [
      "We pay up to five million euros that you owe by law to another person who is hurt, or whose things are damaged, through your household's carelessness.",
      "third-party liability",
    ],
  ],
};
