import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import readExcelFile from "read-excel-file/node";
import { afterAll, expect, test } from "vitest";
import { zipEntry } from "@/test/support/documents";
import { hasSamples, samplePath } from "@/test/support/samples";
import { scratchFiles } from "@/test/support/scratch-files";
import { indexSheet } from "@/test/support/tables";
import { writeSpreadsheet } from "./write-spreadsheet";

const folder = mkdtempSync(path.join(tmpdir(), "vitrine-spreadsheet-"));
afterAll(() => rmSync(folder, { recursive: true }));

const write = (format, ...sheets) =>
  writeSpreadsheet({ format, sheets, outputFolder: mkdtempSync(path.join(folder, "out-")) });
const inline = (rows, name) => ({ name, source: { rows } });

const scratch = scratchFiles();
const stored = async (fileName, text, sheet) => ({
  source: await indexSheet(scratch, { path: scratch(text), fileName, sheet }),
});

const readBack = async (...sheets) => readExcelFile((await write("xlsx", ...sheets)).paths[0]);

test("numbers, dates and truth values are typed, under a frozen header in fitted columns", async () => {
  const rows = [
    ["Item", "Amount", "Due", "Paid", "Code"],
    ["A rather long name of an item 螺栓", 12345.5, "2026-03-01", true, "007"],
    ["Nut", -0.25, "2026-03-02T20:00:00+02:00", false, null],
  ];
  const { paths } = await write("xlsx", inline(rows));
  expect((await readExcelFile(paths[0]))[0].data).toEqual([
    rows[0],
    [rows[1][0], 12345.5, new Date("2026-03-01Z"), true, "007"],
    ["Nut", -0.25, new Date("2026-03-02T18:00Z"), false, null],
  ]);
  const xml = zipEntry(paths[0], "xl/worksheets/sheet1.xml");
  expect(xml).toMatch(/<pane [^>]*ySplit="1"[^>]*state="frozen"/);
  expect(xml).toContain('<autoFilter ref="A1:E3"/>');
  const widths = [...xml.matchAll(/<col [^>]*width="([\d.]+)"/g)].map((match) => Number(match[1]));
  expect(widths[0]).toBeGreaterThan(34);
  expect(widths[3]).toBeLessThan(12);
});

test("money and percentages written as text become numbers in that format", async () => {
  const texts = ["$1,200.50", "-€30", "12.3%", "12", "$5%", "€1.200", "$1,20"];
  const [file] = (await write("xlsx", inline(texts.map((amount) => ({ amount }))))).paths;
  expect((await readExcelFile(file))[0].data.flat()).toEqual(["amount", 1200.5, -30, 0.123, ...texts.slice(3)]);
  for (const format of ["[$$]#,##0.00", "[$€]#,##0", "#,##0.0%"])
    expect(zipEntry(file, "xl/styles.xml")).toContain(`"${format}"`);
});

test("text that looks like a formula stays text", async () => {
  const rows = [["=A1"], ["=1+1"], ["+49 30 1234"], ["-x"], ["@SUM(A1)"], ["=1\n+2"], [-5]];
  const [file] = (await write("xlsx", inline(rows))).paths;
  expect(zipEntry(file, "xl/worksheets/sheet1.xml")).not.toContain("<f>");
  expect((await readExcelFile(file))[0].data).toEqual(rows);
  const csv = readFileSync((await write("csv", inline(rows))).paths[0], "utf8");
  expect(csv).toBe(`\ufeff"'=A1"\r\n"'=1+1"\r\n"'+49 30 1234"\r\n"'-x"\r\n"'@SUM(A1)"\r\n"'=1\n+2"\r\n-5\r\n`);
});

test("in a CSV, a signed number that was given as text stays a number", async () => {
  const rows = [["n"], ["-5"], ["-1.5"], ["+3%"], ["-$1.2e3"], ["-"], ["-1+1"], ["-1|cmd"]];
  const csv = readFileSync((await write("csv", inline(rows))).paths[0], "utf8");
  expect(csv.trim().split("\r\n")).toEqual(["n", "-5", "-1.5", "+3%", "-$1.2e3", "-", `"'-1+1"`, `"'-1|cmd"`]);
});

test("codes that could be powers of ten are unchanged among other codes", async () => {
  const [{ data }] = await readBack(await stored("parts.csv", "part,load\n1E5,1E5\n12E3,2\n4711,3\n815,4\nA17,5"));
  expect(data.slice(1, 3)).toEqual([
    ["1E5", 100_000],
    ["12E3", 2],
  ]);
});

test("sheets get names that Excel accepts, and CSV a file for each", async () => {
  const sheets = ["Q1/Q2: <R&D>", "q1 q2  <r&d>", "x".repeat(40), undefined].map((name) => inline([{ a: 1 }], name));
  const names = (await readBack(...sheets)).map(({ sheet }) => sheet);
  expect(names).toEqual(["Q1 Q2  <R&D>", "q1 q2  <r&d> (2)", "x".repeat(31), "Sheet4"]);
  expect((await write("csv", ...sheets)).paths).toHaveLength(4);
});

test.each([
  ["records", "a.json", '[{"n":"x","v":1.5},{"v":2,"n":"y"}]'],
  ["rows", "a.json", '\ufeff[["n","v"],["x",1.5],["y",2]]'],
  ["columns", "a.json", '{"n":["x","y"],"v":[1.5,2]}'],
  ["a wrapped list", "A.JSON", '{"count":2,"result":{"items":[{"n":"x","v":1.5},{"n":"y","v":2}]}}'],
  ["named columns", "a.json", '{"columns":["n","v"],"data":[["x",1.5],["y",2]]}'],
  ["a European CSV under a title", "a.csv", "Results\r\n\r\nn;v\r\nx;1,5\r\n\r\ny;2\r\n"],
])("%s give the same sheet", async (_form, fileName, text) => {
  expect((await readBack(await stored(fileName, text)))[0].data).toEqual([
    ["n", "v"],
    ["x", 1.5],
    ["y", 2],
  ]);
});

test("one of the lists in a JSON file is chosen by its key", async () => {
  const text = '{"a":[{"x":{"y":1}}],"b":[{"z":2}]}';
  expect((await readBack(await stored("two.json", text, "a")))[0].data).toEqual([["x.y"], [1]]);
});

test.skipIf(!hasSamples)("a real CSV becomes numbers", async () => {
  const file = { path: samplePath("office/acceleration_bom.csv"), fileName: "acceleration_bom.csv" };
  const [{ data }] = await readBack({ source: await indexSheet(scratch, file) });
  expect(data).toHaveLength(402);
  expect(data.slice(0, 3)).toEqual([
    ["time", "accel"],
    [0, 0],
    [0.01, 0.099833417],
  ]);
});

test.each([
  ["the limit is 50", Array.from({ length: 51 }, () => inline([{ a: 1 }]))],
  ["32,767 characters", [inline([{ a: "x".repeat(32_768) }])]],
  ["5,000,000 cells", [inline(Array.from({ length: 3000 }, (_, index) => ({ [`key${index}`]: 1 })))]],
  ["has no data", [inline([])]],
])("a refusal says %s", async (message, sheets) => {
  await expect(write("xlsx", ...sheets)).rejects.toThrow(message);
});
