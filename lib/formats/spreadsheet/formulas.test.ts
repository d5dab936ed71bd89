import { mkdirSync } from "node:fs";
import readExcelFile from "read-excel-file/node";
import { expect, test } from "vitest";
import { zipEntry } from "@/test/support/documents";
import { scratchFiles } from "@/test/support/scratch-files";
import { writeSpreadsheet } from "./write-spreadsheet";

const scratch = scratchFiles();
const data = [
  ["region", "amount", "day"],
  ["North", 10.5, "2025-01-31"],
  ["south", "$20.00", "2025-03-01"],
  ["North", 30, null],
  ["West", "n/a", null],
];

async function write(formulas, format = "xlsx") {
  const outputFolder = scratch();
  mkdirSync(outputFolder);
  const rows = [["n", "result"], ...formulas.map((formula, at) => [at, { formula }])];
  const sheets = [
    { name: "Sums", source: { rows } },
    { name: "My data", source: { rows: data } },
  ];
  const {
    paths: [file],
    notes,
  } = await writeSpreadsheet({ format, sheets, outputFolder });
  return { file, notes, xml: zipEntry(file, "xl/worksheets/sheet1.xml") };
}

const known = [
  ["=SUM('My data'!B2:B5)", 60.5],
  ["B2*2-1", 120],
  ["average('My data'!B:B)*3", 60.5],
  [`SUMIF('My data'!A:A,"north",'My data'!B:B)`, 40.5],
  [`COUNTIFS('My data'!A2:A5,"<>West",'My data'!B2:B5,">15")`, 2],
  ["'My data'!C3-'My data'!C2", 29],
  ["ROUND(-1.005,2)", -1.01],
  ["-2^2+50%", 4.5],
  ["2^3^2", 64],
  ['IF(B2>60,"<high> & "&A3,1/0)', "<high> & 1"],
  ["0.1+0.2=0.3", true],
];

test("formulas are saved with their values", async () => {
  const { file, notes, xml } = await write(known.map(([formula]) => formula));
  const [{ data }] = await readExcelFile(file);
  expect(data.slice(1).map(([, value]) => value)).toEqual(
    known.map(([, value]) => (typeof value === "number" ? expect.closeTo(value, 9) : value)),
  );
  expect([xml.match(/<f>/g).length, notes]).toEqual([known.length, []]);
});

test("a value that we cannot be sure of is left to the spreadsheet program, with a note", async () => {
  const { notes, xml } = await write([
    "xlookup(0,A2:A3,A2:A3)",
    "B2+1",
    "1/0",
    `SUMIF('My data'!A:A,"N*",'My data'!B:B)`,
  ]);
  expect(xml).toContain("<f>_xlfn.XLOOKUP(0,A2:A3,A2:A3)</f></c>");
  expect(xml).not.toContain("</f><v>");
  expect(notes).toEqual([expect.stringContaining("Sums!B2, Sums!B3, Sums!B4, Sums!B5")]);
});

test.each([
  ["SUM(A2:A3", /Sums!B2 cannot be read/],
  ["SUMME(A2;A3)", /with commas/],
  ["SUM(B1:B3)", /its own cell/],
  ["Data!A1", /The sheets are "Sums", "My data"/],
  ['WEBSERVICE("a")', /outside the workbook/],
  ["[other.xlsx]Sheet1!A1", /another file/],
  ["a|'b'!A1", /formula in Sums!B2/],
])("%s is refused", async (formula, message) => {
  await expect(write([formula])).rejects.toThrow(message);
});

test("a CSV takes no formula", async () => {
  await expect(write(["1+1"], "csv")).rejects.toThrow("Make an XLSX");
});
