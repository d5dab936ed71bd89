import { expect, test } from "vitest";
import { lettersOf, locatePassage } from "./locate-passage";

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
