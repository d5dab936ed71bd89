import { documentParts, makeZip, paragraph } from "@/test/support/make-office";
import { makePdf } from "@/test/support/make-pdf";
import { says, saysNumber, type Task } from "../task";

const page = (index: number) =>
  index === 16
    ? ["Section 17. Ending the lease", "The termination fee is 4350 euros."]
    : [`Section ${index + 1}. General terms`, "The tenant keeps the premises in order."];
const lease = () => ({ "lease.pdf": makePdf(Array.from({ length: 23 }, (_, index) => page(index))) });

const logLine = (index: number) => (index === 2741 ? "ERROR pump P-207 lost pressure" : "INFO all pumps are running");

export const tasks: Task[] = [
  {
    name: "a fact from a short text",
    files: () => ({ "notes.txt": "Site meeting.\nThe crane arrives on Thursday.\nConcrete is poured on Friday.\n" }),
    ask: "On which day does the crane arrive?",
    check: says(/Thursday/i),
  },
  { name: "a PDF's page count", files: lease, ask: "How many pages does this PDF have?", check: saysNumber(23) },
  { name: "a figure deep in a PDF", files: lease, ask: "What is the termination fee?", check: saysNumber(4350) },
  {
    name: "a name in a Word file",
    files: async () => ({
      "minutes.docx": await makeZip(documentParts(paragraph("The bearings are supplied by Nordlager."))),
    }),
    ask: "Who supplies the bearings?",
    check: says(/Nordlager/),
  },
  {
    name: "one line of a long log",
    files: () => ({ "plant.log": Array.from({ length: 4000 }, (_, index) => logLine(index)).join("\n") }),
    ask: "Search this log for ERROR. Which pump failed?",
    check: says(/P-207/),
  },
  {
    name: "the names in a ZIP",
    files: async () => ({ "handover.zip": await makeZip({ "valves.csv": "id\n1", "warranty.txt": "Two years." }) }),
    ask: "Which files are in this archive?",
    check: says(/valves/i, /warranty/i),
  },
];
