import { expect, test } from "vitest";
import { requireTextFormat } from "./require-text-format";

test.each([
  ["handbook.docx", "generate_document"],
  ["Deck.PPTX", "generate_document"],
  ["report.pdf", "generate_document"],
  ["letter.odt", "generate_document"],
  ["costs.xlsx", "generate_spreadsheet"],
  ["costs.xls", "generate_spreadsheet"],
  ["all.zip", "generate_zip"],
  ["logo.png", "generate_image"],
  ["talk.mp3", "generate_audio"],
  ["house.ifc", "not the text of a .ifc file"],
  ["heat.exo", ".txt or .md"],
])("prose is refused as %s", (fileName, advice) => {
  expect(() => requireTextFormat({ fileName }, "Chapter one")).toThrow(advice);
});

test("a media type counts where the name says nothing", () => {
  expect(() => requireTextFormat({ fileName: "report", contentType: "application/pdf" }, "a")).toThrow(
    "generate_document",
  );
});

test.each([
  ...["a.md", "a.csv", "a.svg", "a.html", "a.ts", "a.mmd", "a.json", "Makefile", "a.unheard"].map((name) => [
    name,
    "a",
  ]),
  ["cube.stl", "solid cube\nendsolid"],
  ["cube.obj", "# a cube\nv 0 0 0"],
  ["house.ifc", "ISO-10303-21;"],
])("%s can be text", (fileName, text) => {
  expect(() => requireTextFormat({ fileName }, text)).not.toThrow();
});
