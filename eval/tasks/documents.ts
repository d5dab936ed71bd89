import { documentFixture } from "../../test/support/inspect-files";
import { makePdf } from "../../test/support/make-pdf";
import { says, saysNumber, type Task } from "../task";

/** Too long to be given to the model with the message, so that it has to search. */
const contract = Array.from({ length: 60 }, (_, page) =>
  page === 41
    ? ["The customer shall pay a termi-", "nation fee of 7350 euros."]
    : Array.from({ length: 25 }, (_, line) => `Clause ${page + 1}.${line + 1} binds both parties.`),
);

export const tasks: Task[] = [
  {
    name: "a value in a Word table with merged cells",
    files: () => ({ "invoice.docx": documentFixture("merged-table.docx") }),
    ask: "What is the amount for delivery?",
    check: saysNumber(45),
  },
  {
    name: "speaker notes",
    files: () => ({ "deck.pptx": documentFixture("deck.pptx") }),
    ask: "What do the speaker notes of the first slide say?",
    check: says(/hello/i),
  },
  {
    name: "a clause of a long PDF",
    files: () => ({ "contract.pdf": makePdf(contract) }),
    ask: "How much is the termination fee?",
    check: saysNumber(7350),
  },
];
