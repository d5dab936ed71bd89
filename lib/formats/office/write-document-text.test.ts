import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import writeXlsx from "write-excel-file/node";
import { documentFixture, tableRows } from "@/test/support/inspect-files";
import { makeMail } from "@/test/support/make-mail";
import { documentParts, makeZip, paragraph } from "@/test/support/make-office";
import { makePdf } from "@/test/support/make-pdf";
import { scratchFiles } from "@/test/support/scratch-files";
import { entryName, withZip } from "../archive/zip-file";
import { readStretch } from "../text/read-parts";
import { searchPages, searchStretches } from "../text/search-parts";
import { writeDocumentText } from "./write-document-text";

const scratch = scratchFiles();

async function read(type, content) {
  const path = scratch();
  const file = { path: scratch(content), type, outputPath: path, ocrLanguages: [] };
  const summary = await writeDocumentText(file, { limitMemory() {} });
  return { ...summary, path, text: (await readStretch({ path, maxCharacters: 1e6 })).text };
}
const readFixture = (name) => read(name.split(".")[1], documentFixture(name));
const readWord = async (body, parts = {}) => read("docx", await makeZip({ ...documentParts(body), ...parts }));
const run = (text, format = "") => `<w:r><w:rPr>${format}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
const cell = (text, format = "") => `<w:tc><w:tcPr>${format}</w:tcPr>${paragraph(text)}</w:tc>`;
const W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';

test.each([
  ["symbols.docx", ["50 μm", "−20 °C", "25±2 mm", "≤ 3 mm"]],
  ["equation.docx", ["$\\frac{3}{4}$", "$\\sqrt{2}$", "$M=\\frac{wL^2}{8}$"]],
  ["superscript.docx", ["10^6 cycles", "10^{-9} mbar"]],
  ["merged-table.docx", ["| Item | Qty | Rate | Amount |", "| Delivery |  |  | 45 |"]],
  ["numbered.docx", ["7 Payment", "7.1 Invoices", "7.2 Late sums"]],
  ["header-comment.docx", ["[Header: SUPERSEDED, revision B]", "[Comment by Checker: Wrong load", "[Footer: Drawing"]],
  ["chart.docx", ["# Report", "[Embedded figure 1, a chart]", "| 5 |"]],
  ...["odt", "rtf", "epub"].map((type) => [
    `memo.${type}`,
    ["# Memo", "10^6 cycles in CO_2.[^1]", "| Refund |  | 150 |", "[^1]: Measured twice."],
  ]),
  ...["pptx", "odp"].map((type) => [
    `deck.${type}`,
    ["# Bridge review", "[Speaker notes: Say hello first.]", "[Hidden slide]", "| North |  | 4 |"],
  ]),
])("%s reads as a person sees it", async (name, expected) => {
  const { text } = await readFixture(name);
  for (const phrase of expected) expect(text).toContain(phrase);
});

test("tracked changes are marked, hidden text is left out, and the notes say both", async () => {
  const tracked = `<w:del w:id="1"><w:r><w:delText>30</w:delText></w:r></w:del><w:ins w:id="2">${run("45")}</w:ins>`;
  const body = `<w:p>${run("A &amp; B: ")}${tracked}${run(" secret", "<w:vanish/>")}${run(" days", '<w:vanish w:val="0"/>')}</w:p>`;
  const { text, notes } = await readWord(body);
  expect(text).toBe("A & B: [deleted: 30][inserted: 45] days");
  expect(notes).toEqual([expect.stringContaining("tracked changes"), expect.stringContaining("hidden")]);
});

test("letters in a symbol font read as what they draw, and an unknown symbol is marked", async () => {
  const symbolFont = '<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>';
  const symbol = (font, code, format = "") =>
    `<w:r><w:rPr>${format}</w:rPr><w:sym w:font="${font}" w:char="${code}"/></w:r>`;
  const runs = [run("W", symbolFont), symbol("Symbol", "F0B4", symbolFont), symbol("Symbol", "F03C")];
  const { text, notes } = await readWord(
    `<w:p>${runs.join("")}${symbol("Wingdings", "F0FC")}${symbol("Acme", "F041")}</w:p>`,
  );
  expect(text).toBe("Ω×<✓⍰");
  expect(notes).toEqual([expect.stringContaining("⍰")]);
});

test("RTF's symbol fields and symbol fonts are read", async () => {
  const field = String.raw`{\field{\*\fldinst SYMBOL 177 \\f "Symbol" \\s 10}{\fldrslt\f1\fs20}}`;
  const rtf = String.raw`{\rtf1\ansi{\fonttbl{\f0 Arial;}{\f1\fcharset2 Symbol;}}\f0 25${field}2 {\f1 m}m\par}`;
  expect((await read("rtf", rtf)).text).toBe("25±2 μm");
});

test("RTF's list numbers are those that it shows", async () => {
  const item = (number, text) => String.raw`{\listtext\pard\plain ${number}\tab}\pard\ls1\ilvl0 ${text}\par`;
  const { text } = await read("rtf", String.raw`{\rtf1\ansi ${item("7.", "Fees")}${item("(b)", "Due")}}`);
  expect(text).toBe("7.\tFees\n\n(b)\tDue");
});

test("RTF's tracked changes are marked", async () => {
  const changes = String.raw`{\deleted\revauthdel1 30}{\revised 45 }{\revised\b w\u246\'f6rking}\revised\plain  days`;
  const { text, notes } = await read("rtf", String.raw`{\rtf1\ansi Within ${changes}\par\revised New\par}`);
  expect(text).toBe("Within [deleted: 30][inserted: 45 wörking] days\n\n[inserted: New]");
  expect(notes).toEqual([expect.stringContaining("not yet accepted")]);
});

test("OpenDocument's lists start again or go on as they say, and its headings have their numbers", async () => {
  const level = (name, at, more) => `<text:${name} text:level="${at}" style:num-format="1" ${more}/>`;
  const list = (tag, ...items) =>
    `<text:list text:style-name="L" ${tag}>${items.map(([text, more = ""]) => `<text:list-item ${more}><text:p>${text}</text:p></text:list-item>`).join("")}</text:list>`;
  const heading = (at, text) => `<text:h text:outline-level="${at}">${text}</text:h>`;
  const part = (body) =>
    `<office:document ${["office", "text", "style"].map((name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`).join(" ")}>${body}</office:document>`;
  const body = [
    heading(1, "Fees"),
    list('xml:id="first"', ["Rent"], ["Rates"]),
    heading(2, "Due"),
    list("", ["Anew"], ["Ninth", 'text:start-value="9"']),
    list('text:continue-list="first"', ["Water"]),
  ];
  const outline =
    level("outline-level-style", 1, 'text:start-value="7"') +
    level("outline-level-style", 2, 'text:display-levels="2"');
  const { text } = await read(
    "odt",
    await makeZip({
      "styles.xml": part(`<office:styles><text:outline-style style:name="Outline">${outline}</text:outline-style>
        <text:list-style style:name="L">${level("list-level-style-number", 1, 'style:num-suffix=")"')}</text:list-style></office:styles>`),
      "content.xml": part(`<office:body><office:text>${body.join("")}</office:text></office:body>`),
    }),
  );
  expect(text.split(/\n+/)).toEqual([
    "# 7 Fees",
    "1) Rent",
    "2) Rates",
    "## 7.1 Due",
    "1) Anew",
    "9) Ninth",
    "3) Water",
  ]);
});

test("a line that is set with tabs keeps its empty first column", async () => {
  expect((await read("rtf", String.raw`{\rtf1 1 May\tab Rent\par\tab Fee\tab 5\par\tab Indented\par}`)).text).toBe(
    "1 May\tRent\n\n\tFee\t5\n\nIndented",
  );
});

test("an HTML item's number stays with its paragraph", async () => {
  expect((await read("html", "<ol start=7><li><p>Fees</p><p>Due</p></li></ol>")).text).toBe("7. Fees\n\nDue");
});

test("a workbook that is attached to an e-mail is read", async () => {
  const book = await writeXlsx([
    ["Item", "Amount"],
    ["Rent", 800],
  ]).toBuffer();
  expect((await read("email", makeMail("Costs", { "costs.xlsx": book }))).text).toContain("Item\tAmount\nRent\t800");
});

test("a large first letter stays in its word", async () => {
  const letter = `<w:p><w:pPr><w:framePr w:dropCap="drop"/></w:pPr>${run("T")}</w:p>`;
  expect((await readWord(letter + paragraph("ermination"))).text).toBe("Termination");
});

test("a Word document is read whatever prefix its XML uses", async () => {
  const xml = documentParts(paragraph("a w: b"))["word/document.xml"].replace(
    /(?<=<|<\/|xmlns:)w\b| w(?=:\w)/g,
    (found) => found.replace("w", "ns0"),
  );
  expect((await readWord("", { "word/document.xml": xml })).text).toBe("a w: b");
});

test("headings and clause numbers that come from styles are kept, in any language of Word", async () => {
  const level = (at, text) =>
    `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="${text}"/></w:lvl>`;
  const styled = (style, text, more = "") =>
    `<w:p><w:pPr><w:pStyle w:val="${style}"/>${more}</w:pPr>${run(text)}</w:p>`;
  const unnumbered = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="0"/></w:numPr>';
  const body = [
    styled("Kop1", "Scope"),
    styled("Kop1", "Fees"),
    styled("Clause", "Due"),
    styled("Kop1", "Annex", unnumbered),
  ];
  const { text } = await readWord(body.join(""), {
    "word/numbering.xml": `<w:numbering ${W}><w:abstractNum w:abstractNumId="0">${level(0, "%1")}${level(1, "%1.%2")}</w:abstractNum><w:num w:numId="3"><w:abstractNumId w:val="0"/></w:num></w:numbering>`,
    "word/styles.xml": `<w:styles ${W}><w:style w:styleId="Kop1"><w:name w:val="heading 1"/><w:pPr><w:numPr><w:numId w:val="3"/></w:numPr></w:pPr></w:style><w:style w:styleId="Clause"><w:name w:val="Clause"/><w:pPr><w:numPr><w:ilvl w:val="1"/><w:numId w:val="3"/></w:numPr></w:pPr></w:style></w:styles>`,
  });
  expect(text.split(/\n+ */)).toEqual(["# 1 Scope", "# 2 Fees", "2.1 Due", "# Annex"]);
});

test("cells stay in their columns, and a merged number is given once", async () => {
  const [starts, goesOn] = ['<w:vMerge w:val="restart"/>', "<w:vMerge/>"];
  const rows = [
    cell("Region") + cell("Site") + cell("Budget"),
    cell("North", starts) + cell("a|b") + cell("50", starts),
    cell("", goesOn) + cell("") + cell("", goesOn),
    `<w:trPr><w:gridBefore w:val="2"/></w:trPr>${cell("7")}`,
  ];
  const { text } = await readWord(`<w:tbl>${rows.map((row) => `<w:tr>${row}</w:tr>`).join("")}</w:tbl>`);
  expect(tableRows(text).slice(1)).toEqual([
    ["North", "a\\|b", "50"],
    ["North", "", "(merged with above)"],
    ["", "", "7"],
  ]);
});

test("an empty slide keeps its number", async () => {
  const parts = await withZip(scratch(documentFixture("deck.pptx")), "deck", async ({ file, entries }) =>
    Array.fromAsync(entries, async (entry) => [
      entryName(entry),
      await buffer(await file.openReadStreamPromise(entry)),
    ]),
  );
  const emptied = Object.fromEntries(parts);
  emptied["ppt/slides/slide2.xml"] = String(emptied["ppt/slides/slide2.xml"]).replace(/<p:sp>.*<\/p:pic>/s, "");
  const { path, pages } = await read("pptx", await makeZip(emptied));
  expect(pages).toBe(3);
  expect((await searchPages({ path, search: "Sales" })).matches).toMatchObject([{ page: 3 }]);
});

test("HTML reads as its text, in the encoding that it declares", async () => {
  const html = '<meta charset="windows-1252"><style>p{}</style><h2>Tür</h2><script>go()</script><p>5 m<sup>2</sup>';
  const { text, notes } = await read("html", Buffer.from(html, "latin1"));
  expect(text).toBe("## Tür\n\n5 m^2");
  expect(notes).toEqual([expect.stringContaining("scripts")]);
});

test("an e-mail is read with its attachments, and names those that it cannot read", async () => {
  const { text, notes, attachments } = await read(
    "email",
    makeMail("<p>See the <b>files</b>.</p>", {
      "bore.docx": documentFixture("symbols.docx"),
      "fee.pdf": makePdf([["The fee is 500"]]),
      "earlier.eml": makeMail("<p>First try</p>", { "loads.csv": "kN\n12" }),
      "plan.dwg": Buffer.alloc(40),
    }),
  );
  expect(text).toMatch(
    /^# Prüfung\n\nFrom: Site office <site@example.com>\n.*See the files\..*25±2.*fee is 500.*First try.*kN\n12/s,
  );
  expect(attachments).toHaveLength(4);
  expect(notes).toEqual([expect.stringContaining('"plan.dwg" was not read')]);
});

test.each(["\n", "\r\n", "\r"])("an e-mail's lines may end in %j", async (end) => {
  expect((await read("email", ["Subject: Site", "", "All sound."].join(end))).text).toBe("# Site\n\nAll sound.");
});

test.each([
  ["pptx", () => documentFixture("symbols.docx"), /no PowerPoint presentation in it/],
  ["odt", () => documentFixture("memo.odt").subarray(0, 3000), /cut off/],
  ["epub", () => "words", /not a readable EPUB/],
  ["rtf", () => "words", /not an RTF/],
  ["email", () => documentFixture("scan.tiff"), /not a readable e-mail/],
])("a file that is no %s is refused with the cause", async (type, make, message) => {
  await expect(read(type, make())).rejects.toThrow(message);
});

test("a search finds each place once, with an offset to read from, and sees through lowered text", async () => {
  const lines = Array.from({ length: 900 }, (_, at) => `${"Filler words. ".repeat(3)}${at % 10 ? "" : `Valve ${at}`}`);
  const { path } = await readWord(lines.map(paragraph).join(""));
  const found = [];
  for (let offset = 0; offset !== null; ) {
    const result = await searchStretches({ path, search: "valve", offset });
    found.push(...result.matches);
    offset = result.nextOffset;
  }
  expect(found.map(({ line }) => line)).toEqual(Array.from({ length: 90 }, (_, at) => at * 20 + 1));
  expect((await readStretch({ path, offset: found[89].offset, maxCharacters: 400 })).text).toContain("Valve 890");
  expect((await searchStretches({ ...(await readFixture("memo.odt")), search: "in co2" })).matches).toHaveLength(1);
});
