import path from "node:path";
import { describe, expect, test } from "vitest";
import { makeZip, rowsXml, workbookParts } from "@/test/support/make-office";
import { scratchFiles } from "@/test/support/scratch-files";
import { indexSheet, indexSheets, readSheet } from "@/test/support/tables";
import { summarizeTable } from "./summarize-table";

const scratch = scratchFiles();
const fixture = (fileName) => ({ path: path.join("test/fixtures/tables", fileName), fileName });
const read = (fileName, reading) => readSheet(scratch, { ...fixture(fileName), reading });
const readCsv = (content, reading) => readSheet(scratch, { path: scratch(content), fileName: "a.csv", reading });
const namesOf = ({ columns }) => columns.map(({ name }) => name);

describe.each(["xlsx", "xls", "ods"])("in %s", (extension) => {
  const open = (name) => indexSheet(scratch, fixture(`${name}.${extension}`));

  test("a cell that is merged downwards belongs to each of its rows", async () => {
    const { statistics } = await summarizeTable({
      ...(await open("merged-rows")),
      limit: 1,
      filter: { site: "North" },
    });
    expect(statistics[2].sum).toBe(60);
  });

  test("years under merged groups are a header", async () => {
    const table = await read(`merged-header-years.${extension}`);
    expect(namesOf(table)).toEqual(["Region", "Plan 2024", "Plan 2025", "Actual 2024", "Actual 2025"]);
    expect(table.statistics["Plan 2024"].sum).toBe(15);
  });

  test("the first visible sheet opens, and a hidden one says so", async () => {
    expect(await read(`hidden-sheet.${extension}`)).toMatchObject({ name: "Prices", notes: [] });
    const [{ sheet }] = await indexSheets(scratch, fixture(`hidden-sheet.${extension}`));
    expect(sheet).toMatchObject({ hidden: true, notes: ["This sheet is hidden in the workbook."] });
  });

  test("a sum says that it holds hidden rows, and what it is without them", async () => {
    const summary = await summarizeTable({ ...(await open("hidden-row")), limit: 5 });
    expect(summary).toMatchObject({ hiddenRowOffsets: [2], notes: [expect.stringMatching(/include hidden rows/)] });
    expect(summary.statistics[1]).toMatchObject({ sum: 540, visibleSum: 40 });
  });

  test("number formats are shown, values stay exact, and currencies are not added together", async () => {
    const { rows, shownAs, statistics } = await summarizeTable({ ...(await open("percent")), limit: 5 });
    expect(rows).toEqual([
      ["a", 0.045, "02134", "$1,000"],
      ["b", 0.12, "00501", expect.stringMatching(/^[¥￥]1,000/)],
    ]);
    expect(shownAs).toEqual([{ column: "rate", cells: ["4.5%", "12.0%"] }]);
    expect(statistics[3].sum).toBeUndefined();
    expect(statistics[3].sumsByUnit.map(({ sum }) => sum)).toEqual([1000, 1000]);
  });
});

describe("a workbook", () => {
  const readParts = async (parts) => readSheet(scratch, { path: scratch(await makeZip(parts)), fileName: "a.xlsx" });
  function merged(rows, ...ranges) {
    const parts = workbookParts({ a: rowsXml(rows) });
    const merges = ranges.map((range) => `<mergeCell ref="${range}"/>`).join("");
    return readParts({
      ...parts,
      "xl/sheet0.xml": parts["xl/sheet0.xml"].replace("</sheetData>", `$&<mergeCells>${merges}</mergeCells>`),
    });
  }

  test("counts an amount that is merged over rows once", async () => {
    const table = await merged(
      [
        ["order", "shipping", "item"],
        [7, 20, "a"],
        [null, null, "b"],
        [8, 5, "c"],
      ],
      "A2:A3",
      "B2:B3",
    );
    expect(table.rows).toEqual([
      [7, 20, "a"],
      [7, null, "b"],
      [8, 5, "c"],
    ]);
  });

  test("names columns by their merged groups, and not by a merged title", async () => {
    const rows = [
      ["Survey"],
      ["Site", "Load", null, "Note"],
      [null, "dead", "live"],
      ["a", 1, 2, "x"],
      ["b", 5, 9, "y"],
    ];
    expect(namesOf(await merged(rows, "A1:D1", "A2:A3", "B2:C2", "D2:D3"))).toEqual([
      "Site",
      "Load dead",
      "Load live",
      "Note",
    ]);
  });

  test("opens although a stray cell lies in its last possible column", async () => {
    const stray = '<row r="3"><c r="A3"><v>6</v></c><c r="XFD3"><v>1</v></c></row>';
    const { rows, notes } = await readParts(workbookParts({ a: rowsXml([["n"], [5]]) + stray }));
    expect([rows, notes]).toEqual([[[5], [6]], [expect.stringContaining("first 2,500 columns")]]);
  });

  test("opens although one of its sheets has no part", async () => {
    const parts = workbookParts({ Data: rowsXml([["n"], [5]]) });
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(
      "<sheets>",
      '$&<sheet name="Module1" state="veryHidden" r:id=""/>',
    );
    expect(await readParts(parts)).toMatchObject({ name: "Data", rows: [[5]] });
  });
});

test.each([
  ["Sales by region\n\nRegion,2024,2023,2022\nEast,1,2,3\nWest,5,6,7\nNorth,9,10,11", "2024"],
  ["Sales,in kEUR,,\nRegion,2020,2025,2030\nEast,1,2,3\nWest,5,6,7\nNorth,9,10,11", "2020"],
  ["Region,2024\nEast,1\nWest,5\nNorth,9", "2024"],
  [",Plan,,Actual,\nRegion,2024,2025,2024,2025\nEast,1,2,3,4\nWest,5,6,7,8\nNorth,9,10,11,12", "Plan 2024"],
  ["name,a,b\nx,2000,2010\ny,-1990,6\nz,5,7", "a"],
])("years are told from data (%#)", async (content, column) => {
  expect((await readCsv(content)).statistics[column].sum).toBe(15);
});

describe("a total is left out", () => {
  test.each([
    ["de_total.csv", "Betrag", 601],
    ["en_total.csv", "Sales", 60],
  ])("of %s", async (name, column, sum) => {
    expect((await read(name)).statistics[column].sum).toBe(sum);
  });

  test.each(
    Object.entries({
      "in any language": "r,n\nNorth,10\nSouth,20\nWest,30\nKokku,60",
      "without a label": "r,n\nNorth,25\nSouth,35\n,60",
      "under dates": "day,n\n2025-01-01,10\n2025-01-02,15\n2025-01-03,35\nYekun,60",
      "above the data": "r,n\nTotal,60\nNorth,10\nSouth,20\nWest,30",
      "with its subtotals": "r,p,n\nN,a,10\nN,b,20\nN kokku,,30\nS,c,12\nS,d,18\nS kokku,,30\nKõik,,60",
      "with subtotals of one name": "r,p,n\nN,a,10\nN,b,20\nKokku,,30\nS,c,12\nS,d,18\nKokku,,30",
      "that is out of date": "r,n\nNorth,10\nSouth,20\nWest,30\nTotal,55",
      "with a mean below it": "r,n\nNorth,10\nSouth,20\nWest,30\nSum,60\nAverage,20",
      "of a long table": `r,n\n${"a,0.01\n".repeat(6000)}Kokku,60`,
    }),
  )("%s", async (_, content) => {
    const { statistics, notes } = await readCsv(content);
    expect(statistics.n.sum).toBeCloseTo(60, 9);
    expect(notes.join()).toMatch(/left out of the statistics/);
  });

  const groupsOf = (count, size) =>
    Array.from({ length: count }, (_, at) => `${`G${at},part,12.5\n`.repeat(size)}G${at} kokku,,${12.5 * size}\n`);

  test("of groups inside a long table, in any language", async () => {
    const { statistics } = await readCsv(`r,p,n\n${groupsOf(40, 200).join("")}`);
    expect(statistics.n.sum).toBe(40 * 200 * 12.5);
  });

  test("or else named, when it goes by its group's name", async () => {
    const { notes } = await readCsv("r,p,n\nN,a,10\nN,b,20\nN,c,15\nN,,45\nS,d,12\nS,e,18\nS,f,7");
    expect(notes.join()).toMatch(/Row 5 .* may be a total/);
  });

  test("that are too many to find are not counted in silence", async () => {
    const { notes } = await readCsv(`r,p,n\n${groupsOf(5100, 3).join("")}`);
    expect(notes.join()).toMatch(/too many subtotals/);
  });
});

test.each([
  "r,n\nNorth,10\nSouth,20\nWest,30",
  "month,n\nJan,5\nFeb,10\nMar,15\nApr,30",
  "part,n\nPier 8,5\nPier 9,10\nPier 10,15\nPier 11,30",
  "day,n\n2025-01-01,5\n2025-01-02,10\n2025-01-03,15\n2025-01-04,30",
  "what,n\nInvoice,123.45\nRefund,-123.45\nRent,30.005\nLease,30.005\nRounding,-0.01",
  "firm,n\nShell,25\nBP,23\nTotal,12",
])("a row that only happens to look like a total is data (%#)", async (content) => {
  expect((await readCsv(content)).statistics.n.sum).toBeCloseTo(60, 9);
});

test.each([
  ["money.csv", [5e6, 2e5, 1.2e9, 900]],
  ["de_tausender.csv", [249_070, 331_885, 69_279, 850]],
  ["ja_neg.csv", [1200, -500, 300, 400]],
])("the amounts of %s are %j", async (name, values) => {
  expect((await read(name)).rows.map((row) => row[1])).toEqual(values);
});

test.each([
  [
    ["5 Mio. €", "€2.5bn", "300k€"],
    [5e6, 2.5e9, 3e5],
  ],
  [
    ["5M", "200K", "900"],
    ["5M", "200K", "900"],
  ],
  [
    ["5 kg", "300 g", "2 kg"],
    ["5 kg", "300 g", "2 kg"],
  ],
  [
    ["$5", "$5 CAD", "$7"],
    ["$5", "$5 CAD", "$7"],
  ],
])("no suffix of %j is dropped", async (texts, values) => {
  expect((await readCsv(`a;n\n${texts.map((text) => `x;${text}`).join("\n")}`)).rows.map((row) => row[1])).toEqual(
    values,
  );
});

test("dates with a short year, or in Japanese, are dates", async () => {
  expect((await read("de_shortdate.csv")).statistics.Datum.range).toEqual({ min: "2023-12-28", max: "2024-03-01" });
  expect((await read("ja_neg.csv")).statistics.日付.range).toEqual({ min: "2024-01-05", max: "2024-10-01" });
});

test("a column that reads two ways shows both, and is text until one is chosen", async () => {
  const content = "day;n\n01/02/2024;1.234\n03/04/2024;2.345";
  const open = await readCsv(content);
  expect(open.rows[0]).toEqual(["01/02/2024", "1.234"]);
  expect(open.notes.join()).toMatch(/2024-02-01 or 2024-01-02.*1\.234 or 1234/);
  const chosen = await readCsv(content, { dateOrder: "dmy", decimalMark: "," });
  expect([chosen.rows[0], chosen.notes]).toEqual([["2024-02-01", 1234], []]);
});
