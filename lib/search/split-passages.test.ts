import * as fc from "fast-check";
import { expect, test } from "vitest";
import { splitPassages } from "./split-passages";

const split = (parts) => Array.fromAsync(splitPassages(parts));

test("every run of five words lies whole in some passage, wherever the parts of the text end", async () => {
  const gaps = fc.array(fc.constantFrom(" ", " ", " ", ". ", "\n", "\n\n"), {
    minLength: 5,
    maxLength: 900,
    size: "max",
  });
  const holds = async (gaps, cut) => {
    const words = gaps.map((gap, index) => `w${index}${gap}`);
    const text = words.join("");
    const passages = await split([{ text: text.slice(0, cut) }, { text: text.slice(cut) }]);
    expect(Math.max(...passages.map(({ text }) => text.length))).toBeLessThanOrEqual(800);
    const runs = words.map((_, index) =>
      words
        .slice(index, index + 5)
        .join("")
        .trim(),
    );
    expect(runs.filter((run) => !passages.some(({ text }) => text.includes(run)))).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(gaps, fc.nat(5000), holds), { seed: 1, numRuns: 30 });
});

test("a passage stays on its page, and a blank page has none", async () => {
  const pages = ["One", " \n", "Three"].map((text, index) => ({ page: index + 1, text }));
  expect(await split(pages)).toEqual([pages[0], pages[2]]);
});

test("a text with no space is cut between whole characters", async () => {
  const passages = await split([{ text: `a${"𠮷".repeat(2000)}` }]);
  expect(passages.length).toBeGreaterThan(4);
  expect(passages.every(({ text }) => text.isWellFormed())).toBe(true);
});
