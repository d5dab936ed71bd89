import { PDFDocument, PDFName } from "pdf-lib";
import { expect, test } from "vitest";
import { documentFixture, tableRows } from "@/test/support/inspect-files";
import { scratchFiles } from "@/test/support/scratch-files";
import { readTextParts } from "../text/text-parts";
import { runsOfLine } from "./text-lines";
import { writePdfText } from "./write-pdf-text";

const scratch = scratchFiles();

async function read(bytes) {
  const outputPath = scratch();
  const { notes } = await writePdfText({ path: scratch(bytes), outputPath, first: 1, last: 1 });
  const [{ text }] = await Array.fromAsync(readTextParts(outputPath));
  return { text, notes };
}

/** Draws `[x, line, text]` in the order given. A text may have several lines. */
async function draw(texts, prepare = () => {}) {
  const pdf = await PDFDocument.create();
  const page = pdf.addPage([595, 842]);
  await prepare(page, pdf);
  for (const [x, line, text] of texts) page.drawText(text, { x, y: 780 - 13 * line, size: 10, lineHeight: 13 });
  return read(Buffer.from(await pdf.save()));
}
const byRow = (rows, xs, step = 1) => rows.flatMap((row, line) => row.map((text, at) => [xs[at], line * step, text]));
const byColumn = (rows, xs) => byRow(rows, xs).sort(([a], [b]) => a - b);
const flat = (text) => text.replace(/\s+/g, " ");

const PROSE = [
  "The deck was surveyed",
  "in spring and found",
  "to be sound apart",
  "from the joints at",
  "either end of it.",
];

test("a table of words without rules keeps its wrapped cells together", async () => {
  expect(tableRows((await read(documentFixture("table-of-words.pdf"))).text).slice(2)).toEqual([
    ["Dust", "Water is sprayed on the cutting area", "Foreman"],
    ["Traffic passing close to the works at night", "One lane is closed", "Highways authority"],
  ]);
});

test("terms stay beside their meanings", async () => {
  const meaning = "A day other than a Saturday, a Sunday or a public holiday\nwhen the banks are open";
  const rows = [
    ["Term", "Meaning"],
    ["Business Day", meaning],
    ["Working Day", meaning],
  ];
  expect(tableRows((await draw(byRow(rows, [50, 200], 3))).text)).toEqual(rows.map((row) => row.map(flat)));
});

test("clause numbers in a margin stay with their clauses", async () => {
  const rows = ["7.1", "7.2", "7.3", "8.1"].map((number) => [number, PROSE.slice(0, 2).join(" and so on and on\n")]);
  const { text } = await draw(byRow(rows, [50, 110], 3));
  expect(flat(text)).toBe(flat(rows.flat().join(" ")));
});

test("a form's labels stay with their values when it draws all the labels first", async () => {
  const rows = [
    ["Customer:", "Acme Ltd"],
    ["Contact:", "Ada Byron"],
    ["Terms:", "Thirty days"],
  ];
  expect(tableRows((await draw(byColumn(rows, [50, 160]))).text)).toEqual(rows);
});

test("a statement with rules between its columns alone keeps its rows", async () => {
  const rows = [
    ["Details", "Out", "In"],
    ["Tesco", "45.10", ""],
    ["Salary", "", "2,100.00"],
    ["Rent", "800.00", ""],
    ["Fee", "2.00", "1.00"],
  ];
  const rule = (page, x, y, toX, toY) => page.drawLine({ start: { x, y }, end: { x: toX, y: toY } });
  const { text } = await draw(byRow(rows, [50, 200, 300]), (page) => {
    for (const x of [45, 195, 295, 395]) rule(page, x, 792, x, 700);
    for (const y of [792, 777, 700]) rule(page, 45, y, 395, y);
  });
  expect(tableRows(text)).toEqual(rows);
});

test("narrow columns of prose are no table", async () => {
  const rows = PROSE.map((line) => [line, line, line]);
  const { text, notes } = await draw(byColumn(rows, [50, 220, 390]));
  expect(flat(text)).toBe([...PROSE, ...PROSE, ...PROSE].join(" "));
  expect(notes).toEqual([]);
});

test("words in columns that may be lists or prose say so", async () => {
  const rows = [
    ["Apples", "Dates", "Limes"],
    ["Apricots", "Figs", "Mangoes"],
    ["Bananas", "Grapes", "Melons"],
    ["Cherries", "Lemons", "Pears"],
  ];
  expect((await draw(byColumn(rows, [50, 220, 390]))).notes).toEqual([expect.stringContaining("may be lists")]);
  const prose = PROSE.map((line) => [line, line, line]);
  expect((await draw(byRow(prose, [50, 220, 390]))).notes).toEqual([expect.stringContaining("or prose")]);
});

test("a tagged paragraph that runs on into the next column keeps its order", async () => {
  expect(flat((await read(documentFixture("tagged-columns.pdf"))).text)).toContain(
    "FindingD Results were below the threshold everywhere except at the splash zone beside the carriageway. The deck",
  );
});

test("Arabic and Hebrew lines with English in them read as they were typed", async () => {
  expect((await read(documentFixture("two-directions.pdf"))).text.split("\n\n")).toEqual([
    "تم فحص الجسر بواسطة Acme Engineering في عام 2024 بنجاح.",
    "The report is titled تقرير فحص الجسر and was filed today.",
    "החוזה נחתם עם Acme Ltd בתאריך 12/03/2024 בסך 1,500 שקלים.",
    "The client is חברת החשמל לישראל in Haifa.",
    "رقم الفاتورة INV-2041 والمبلغ (1,250.50) ريال",
    "PDF הוא פורמט של Adobe Systems",
    "Customer name: محمد علي",
    "לא נמצאו סדקים (ראו נספח B) בגשר, ושיעור הנזק 5% בלבד.",
    "السلام عليكم، لا توجد أضرار في الأعمدة",
  ]);
});

test("a hyphen that its font calls soft is still a minus and a range", async () => {
  const { text } = await draw(
    [[50, 0, "For 1-12 months at -5 degrees, 112 pay a termi-\nnation fee of 5"]],
    async (page, pdf) => {
      const font = await pdf.embedFont("Helvetica");
      await font.embed();
      const map = "1 begincodespacerange <00> <FF> endcodespacerange 1 beginbfchar <2D> <00AD> endbfchar";
      pdf.context.lookup(font.ref).set(PDFName.of("ToUnicode"), pdf.context.register(pdf.context.stream(map)));
      font.embed = async () => {};
      page.setFont(font);
    },
  );
  expect(text).toBe("For 1-12 months at -5 degrees, 112 pay a termination fee of 5");
});

test("a cell that mixes directions is in reading order", () => {
  const line = ["בגשר", "Acme", "Ltd", "החוזה נחתם עם"].map((text, at) => ({
    text,
    x: at * 50,
    y: 0,
    width: 45,
    height: 8,
  }));
  expect(
    runsOfLine(line)
      .map(({ text }) => text)
      .join(""),
  ).toBe("החוזה נחתם עם Acme Ltd בגשר");
});
