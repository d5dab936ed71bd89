import { expect, test } from "vitest";
import { combineEdits } from "./combine-edits";

const lines = (letters) => [...letters].join("\n");

test.each([
  ["changes apart", "abcdefg", "Abcdefg", "abcdefG", "AbcdefG"],
  ["an insertion above a change", "abcdefg", "aXYbcdefg", "abcdeFg", "aXYbcdeFg"],
  ["the same line", "abc", "aXc", "aYc", undefined],
  ["a change of a line that the other removed", "abcde", "abXde", "abde", undefined],
  ["the same line of one of two equal passages", "abc-abc-", "aXc-abc-", "aYc-abc-", undefined],
])("%s", (_, base, mine, theirs, combined) => {
  expect(combineEdits(lines(base), lines(mine), lines(theirs))).toBe(combined && lines(combined));
});
