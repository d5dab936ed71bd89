import { expect, test } from "vitest";
import { lettersOf, locatePart, locatePassage, tellingPartOf } from "./locate-passage";

const clause = "The tenant may end this lease early by paying a termination fee of three months' rent to the landlord.";
const shown = lettersOf(`Rent is due monthly. ${clause} Pets need consent.`);
const located = (passage) => {
  const place = locatePassage(shown, lettersOf(passage));
  return place && shown.slice(...place);
};

test("a passage is found whatever its spaces, hyphens and Markdown", () => {
  expect(located("## The tenant may **end** this\nle-ase")).toBe("thetenantmayendthislease");
});

test("a passage is found though the viewer draws its number", () => {
  expect(lettersOf(clause)).toContain(located(`12.3 ${clause}`));
  expect(located(`12.3 ${clause}`)).toContain("terminationfee");
});

test("another text is not found", () => {
  expect(located("The landlord keeps the roof and the drains in good repair at all times.")).toBeUndefined();
  expect(located("…")).toBeUndefined();
});

test.each([
  [["termination", "fee"], "The termination\nfee is 4.5 months of rent."],
  [["Pets", "consent", "fee"], "Pets need consent."],
  [["Pets", "Rent"], "Rent is due. The termination\nfee is 4.5 months of rent. Pets need consent."],
  [[], "Terms\n\nRent is due. The termination\nfee is 4.5 months of rent. Pets need consent."],
])("of a passage that was found by %j, only their sentences are marked", (words, part) => {
  const text = "Terms\n\nRent is due. The termination\nfee is 4.5 months of rent. Pets need consent.";
  const marks = words.map((word) => ({ start: text.indexOf(word), end: text.indexOf(word) + word.length }));
  expect(tellingPartOf({ text, marks })).toBe(part);
});

test.each([true, false])("a place that has only a passage's boilerplate is not taken for it (%s)", (isSource) => {
  const sought = { passage: `${clause} The cofferdam leaked.`, part: "The cofferdam leaked.", isSource };
  expect(locatePart(shown, sought)).toBeUndefined();
});
