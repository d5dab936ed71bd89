import assert from "node:assert/strict";
import type { Outcome, Task } from "../task";

const sales = () => ({ "sales.csv": "month,revenue\nJanuary,120\nFebruary,150\nMarch,90\n" });

/** A check that the reply made such a file, and that Vitrine reads all these patterns in it. */
const makes =
  (name: RegExp, ...patterns: RegExp[]) =>
  async ({ made, tool }: Outcome) => {
    const { artifact } = await made(name);
    const read = JSON.stringify(await tool("inspect_artifact", { artifactId: artifact.id }));
    for (const pattern of patterns) assert(pattern.test(read), `${artifact.fileName} does not hold ${pattern}.`);
  };

export const tasks: Task[] = [
  {
    name: "a PDF",
    ask: 'Write a PDF titled "Site notice" that says: The gate closes at 18:00.',
    check: makes(/\.pdf$/, /gate closes at 18:00/i),
  },
  {
    name: "a Word file",
    ask: 'Write a Word document titled "Order" that says: Please send 40 bolts.',
    check: makes(/\.docx$/, /40 bolts/i),
  },
  {
    name: "a script",
    ask: "Save a Python script named hello.py that prints Hello.",
    check: makes(/^hello\.py$/, /print\(.{1,3}Hello/),
  },
  {
    name: "a chart from a file",
    files: sales,
    ask: "Draw a bar chart of the revenue by month.",
    async check({ made, calls }) {
      await made(/\.(png|svg)$/);
      const drawn = calls.filter(({ errorText }) => !errorText).map(({ input }) => JSON.stringify(input));
      assert(
        drawn.some((input) => /"artifact_?Id|150/i.test(input)),
        "The chart is not of the file's numbers.",
      );
    },
  },
  {
    name: "a PDF that holds a chart",
    files: sales,
    ask: "Write a short PDF report on these sales, with a bar chart of the revenue by month in it.",
    async check({ made, artifacts }) {
      const { derivedFrom } = (await made(/\.pdf$/)).artifact;
      const hasChart = artifacts.some(({ id, fileName }) => /\.(png|svg)$/.test(fileName) && derivedFrom.includes(id));
      assert(hasChart, "The PDF holds no chart.");
    },
  },
  {
    name: "a ZIP of two files",
    files: () => ({ ...sales(), "notes.txt": "Checked." }),
    ask: "Pack both files into a ZIP.",
    check: makes(/\.zip$/, /sales\.csv/, /notes\.txt/),
  },
  {
    name: "the next version of a file",
    files: () => ({ "plan.md": "# Plan\n\nThe crane arrives on Thursday.\n" }),
    ask: "Change Thursday to Monday in this file.",
    async check({ made }) {
      const { artifact, bytes } = await made(/\.md$/);
      assert(/# Plan\s+The crane arrives on Monday/.test(String(bytes)), "The text is not the old one with Monday.");
      assert.equal(artifact.version, 2, "It is a new file, not the next version.");
    },
  },
];
