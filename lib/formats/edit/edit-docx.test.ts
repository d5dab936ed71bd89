import * as fc from "fast-check";
import { expect, test } from "vitest";
import { zipEntry, zipNames } from "@/test/support/documents";
import { documentParts, makeZip, paragraph } from "@/test/support/make-office";
import { scratchFiles } from "@/test/support/scratch-files";
import { readPieces } from "./docx-pieces";
import { editDocx } from "./edit-docx";
import { findPassage, replacementsIn } from "./find-passage";
import { replaceInPieces } from "./replace-in-pieces";

const write = scratchFiles();
const run = (text, properties = "") =>
  `<w:r>${properties && `<w:rPr>${properties}</w:rPr>`}<w:t xml:space="preserve">${text}</w:t></w:r>`;
const styled = (style, ...runs) => `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr>${runs.join("")}</w:p>`;
const bold = (text) => run(text, "<w:b/>");
const cell = (text) => `<w:tc>${paragraph(text)}</w:tc>`;

async function edit(body, edits, more = {}) {
  const path = write(await makeZip({ ...documentParts(body), ...more }));
  const outputPath = `${path}.edited`;
  await editDocx({ path, outputPath, edits });
  return { path, outputPath, body: /<w:body>(.*)<w:sectPr>/s.exec(zipEntry(outputPath, "word/document.xml"))[1] };
}

test.each([
  [
    "across runs, keeping each word's formatting",
    styled("A", run("Pay in "), bold("th"), bold("irty"), run(" days.")),
    "in thirty days",
    "within sixty days",
    styled("A", run("Pay within "), bold("sixty"), "<w:r><w:rPr><w:b/></w:rPr></w:r>", run(" days.")),
  ],
  [
    "with typeset quotes and a fixed space",
    styled("A", run("the “Client’s” 5\u00a0%")),
    '"Client\'s" 5 %',
    "R&D <5>",
    styled("A", run("the R&amp;D &lt;5&gt;")),
  ],
  [
    "keeping the typeset signs of the words that stay",
    styled("A", run("the “Client’s” 5\u00a0% – net")),
    'the "Client\'s" 5 % - net',
    'the "Client\'s" 7 % - "gross"',
    styled("A", run('the “Client’s” 7\u00a0% – "gross"')),
  ],
  [
    "quoted as Markdown with its clause number",
    styled("A", bold("Fee"), run(" is 5.")),
    "7.1 **Fee** is 5.",
    "7.1 **Fee** is 6.",
    styled("A", bold("Fee"), run(" is 6.")),
  ],
  [
    "by adding a paragraph in the same style",
    styled("A", bold("One.")),
    "One.",
    "One.\n\nTwo.",
    styled("A", bold("One.")) + styled("A", bold("Two.")),
  ],
  [
    "by removing a whole paragraph",
    styled("A", run("Gone.")) + styled("B", run("Stays.")),
    "Gone.",
    "",
    styled("B", "<w:r></w:r>", run("Stays.")),
  ],
  [
    "by joining two paragraphs",
    styled("A", run("One")) + styled("B", run("two")),
    "One\n\ntwo",
    "One two",
    styled("A", run("One"), `<w:r><w:t xml:space="preserve"> </w:t></w:r>`, run("two")),
  ],
  [
    "by emptying a cell, which keeps its paragraph",
    `<w:tbl><w:tr>${cell("a")}${cell("b")}</w:tr></w:tbl>`,
    "a",
    "",
    `<w:tbl><w:tr><w:tc><w:p><w:r></w:r></w:p></w:tc>${cell("b")}</w:tr></w:tbl>`,
  ],
  [
    "but not in tracked deletions",
    `<w:p><w:del><w:r><w:delText>5</w:delText></w:r></w:del>${run("5")}</w:p>`,
    "5",
    "6",
    `<w:p><w:del><w:r><w:delText>5</w:delText></w:r></w:del>${run("6")}</w:p>`,
  ],
])("a passage is changed %s", async (_, body, find, replace, expected) => {
  expect((await edit(body, [{ find, replace }])).body).toBe(expected);
});

test("`all` reaches headers and both copies of a text box, and all other parts keep their bytes", async () => {
  const box = (text) =>
    `<w:p><w:r><mc:AlternateContent><mc:Choice>${styled("A", run(text))}</mc:Choice><mc:Fallback>${styled("A", run(text))}</mc:Fallback></mc:AlternateContent></w:r></w:p>`;
  const more = {
    "word/header1.xml": `<w:hdr>${paragraph("Acme")}</w:hdr>`,
    "word/footer1.xml": `\ufeff<w:ftr>${paragraph("1")}</w:ftr>`,
    "word/styles.xml": "<Acme/>",
  };
  const { path, outputPath, body } = await edit(box("Acme"), [{ find: "Acme", replace: "Apex", all: true }], more);
  expect(body).toBe(box("Apex"));
  expect(zipEntry(outputPath, "word/header1.xml")).toContain("Apex");
  expect(zipNames(outputPath)).toEqual(zipNames(path));
  for (const name of ["word/footer1.xml", "word/styles.xml", "_rels/.rels"])
    expect(zipEntry(outputPath, name)).toBe(zipEntry(path, name));
});

test.each([
  [
    paragraph("The fee is due monthly."),
    "The fee is due weekly",
    /not in the file. The nearest is: "The fee is due monthly."/,
  ],
  [paragraph("fee") + paragraph("fee"), "fee", /in 2 places/],
  [`<w:tbl><w:tr>${cell("a")}${cell("b")}</w:tr></w:tbl>`, "a\nb", /across table cells/],
])("what cannot be done is refused: %#", async (body, find, message) => {
  await expect(edit(body, [{ find, replace: "c" }])).rejects.toThrow(message);
});

test("however a text is cut into runs and paragraphs, it reads afterwards as the replaced text", () => {
  const words = fc.string({ unit: fc.constantFrom("a", "b", " ", "c ", "é", "😀"), maxLength: 5 });
  const content = fc.oneof(
    words.map(run),
    words.map(bold),
    fc.constant("<w:r><w:tab/></w:r>"),
    words.map((text) => `<w:hyperlink>${run(text)}</w:hyperlink>`),
  );
  const body = fc.array(fc.array(content, { maxLength: 4 }), { minLength: 1, maxLength: 4 });
  const replacement = fc.string({ unit: fc.constantFrom("a", "x", " ", "\n", "\t", "&"), maxLength: 6 });
  const read = (xml) =>
    readPieces(xml)
      .map(({ text }) => text)
      .join("");
  const holds = fc.property(body, fc.nat(), fc.nat(), replacement, (paragraphs, from, length, replace) => {
    const xml = `<w:body>${paragraphs.map((runs) => styled("A", ...runs)).join("")}</w:body>`;
    const characters = [...read(xml)].slice(0, -1);
    fc.pre(characters.length > 0);
    const find = characters
      .slice(from % characters.length)
      .slice(0, 1 + (length % 9))
      .join("");
    const edited = replaceInPieces(xml, readPieces(xml), replacementsIn(read(xml), { find, replace }).slice(0, 1));
    expect(read(edited)).toBe(read(xml).replace(find, () => replace));
  });
  fc.assert(holds, { seed: 1, numRuns: 1500 });
});

test("a passage of any allowed length is found with other spaces, at its own place", () => {
  const text = `x  \n y${" a\t\tb".repeat(5000)}  z  y a  b`;
  const found = (find) => findPassage(text, find).map(({ start, end }) => text.slice(start, end));
  expect(found("a b ".repeat(5000))).toEqual([`${" a\t\tb".repeat(5000).trim()}  `]);
  expect(found(" y a b")).toEqual(["  \n y a\t\tb", "  y a  b"]);
});
