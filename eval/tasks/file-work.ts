import assert from "node:assert/strict";
import { documentParts, makeZip, paragraph } from "@/test/support/make-office";
import { makePdf } from "@/test/support/make-pdf";
import { saysNumber, type Task } from "../task";

const clauses = Array.from({ length: 400 }, (_, index) =>
  index === 211 ? "Invoices are due within thirty days." : `Party ${index} keeps its records in order.`,
);

export const tasks: Task[] = [
  {
    name: "one changed paragraph in a long Word file",
    files: async () => ({ "contract.docx": await makeZip(documentParts(clauses.map(paragraph).join(""))) }),
    ask: 'In the contract, change "thirty days" to "sixty days".',
    async check({ made, tool }) {
      const { artifact } = await made(/\.docx$/);
      for (const search of ["within sixty days", "Party 399 keeps"]) {
        const found = await tool("inspect_artifact", { artifactId: artifact.id, search });
        assert(JSON.stringify(found.matches).includes(search), `The new version lacks "${search}".`);
      }
    },
  },
  {
    name: "a file inside a ZIP",
    files: async () => ({
      "site.zip": await makeZip({ "logs/readme.txt": "Logs.", "logs/pump.txt": "The pump ran for 7342 hours." }),
    }),
    ask: "How many hours did the pump run? It is in the ZIP.",
    check: saysNumber(7342),
  },
  {
    name: "three PDFs merged",
    needs: ["run_python"],
    files: () => Object.fromEntries(["a", "b", "c"].map((name) => [`${name}.pdf`, makePdf([[`Part ${name}`]])])),
    ask: "Merge these three PDFs into one, all.pdf.",
    async check({ made, tool }) {
      const { pages } = await tool("inspect_artifact", { artifactId: (await made(/\.pdf$/)).artifact.id });
      assert.equal(pages, 3, "The PDF does not have three pages.");
    },
  },
  {
    name: "a deck of slides",
    ask: "Make a PowerPoint deck of three slides on bridge inspection.",
    check: ({ made }) => made(/\.pptx$/),
  },
];
