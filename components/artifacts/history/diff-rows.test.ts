import { expect, test } from "vitest";
import { diffRows } from "./diff-rows";

const draw = (before, after) =>
  diffRows(before, after).map(({ kind, oldLine = "", newLine = "", spans }) =>
    spans ? `${oldLine}|${newLine} ${spans.map(({ text, marked }) => (marked ? `[${text}]` : text)).join("")}` : kind,
  );

test("a changed line shows its changed words, between numbered lines", () => {
  expect(draw("a\nb\nc\nd\nload 420 kN\n", "a\nb\nc\nd\nload 450 kN\nchecked\n")).toEqual([
    "gap",
    "2|2 b",
    "3|3 c",
    "4|4 d",
    "5| load [420] kN",
    "|5 load [450] kN",
    "|6 checked",
  ]);
});

test("Windows line ends and a missing last line break are no change", () => {
  expect(draw("a\nb\n", "a\r\nb")).toEqual([]);
});

test("an empty version compares", () => {
  expect(draw("", "a")).toEqual(["|1 a"]);
});
