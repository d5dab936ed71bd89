import { expect, test } from "vitest";
import { findFileMention } from "./file-mention";

test.each([
  ["#", ""],
  ["Compare #lo", "lo"],
  ["Line\n#2024-q1", "2024-q1"],
  ["issue #12", undefined],
  ["in C#", undefined],
  ["## ", undefined],
  ["# Heading", undefined],
])("%j looks for %j", (text, typed) => {
  expect(findFileMention(text, text.length)?.typed).toBe(typed);
});

test("the file's name takes the mention's place, wherever the caret is", () => {
  expect(findFileMention("Compare #lo with this", 11).complete("loads.csv")).toBe("Compare loads.csv with this");
});
