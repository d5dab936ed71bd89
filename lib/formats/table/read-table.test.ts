import { describe, expect, test } from "vitest";
import { makeZip, rowsXml, workbookParts } from "@/test/support/make-office";
import { scratchFiles } from "@/test/support/scratch-files";
import { indexSheets, readSheet } from "@/test/support/tables";
import { parseDate } from "./parse-date";
import { parseNumber } from "./parse-number";
import { readTable } from "./read-table";

const scratch = scratchFiles();
const readCsv = (content) => readSheet(scratch, { path: scratch(content), fileName: "loads.csv" });
const readWorkbook = async (...parts) => {
  const file = { path: scratch(await makeZip(workbookParts(...parts))), fileName: "loads.xlsx" };
  return Promise.all((await indexSheets(scratch, file)).map(readTable));
};
const namesOf = ({ columns }) => columns.map(({ name }) => name);

const clean = 'day,site,load\n2025-03-13,Zürich,1250.5\n2025-03-14,"Malmö, quay",-3.25\n2025-03-15,Graz,40\n';
const cleanRows = [
  ["2025-03-13", "Zürich", 1250.5],
  ["2025-03-14", "Malmö, quay", -3.25],
  ["2025-03-15", "Graz", 40],
];

describe("a CSV gives the same table", () => {
  test.each(
    Object.entries({
      "as it is": clean,
      "with a byte order mark": `\ufeff${clean}`,
      "in UTF-16": Buffer.from(`\ufeff${clean}`, "utf16le"),
      "with Windows line ends": clean.replaceAll("\n", "\r\n"),
      "with old Mac line ends": clean.replaceAll("\n", "\r"),
      "with blank lines": clean.replaceAll("\n", "\n\n"),
      "with empty rows at its end": `${clean},,\n,,\n`,
      "with Excel's separator line": `sep=,\n${clean}`,
      "under a title": `Load survey,,\nExported today,,\n,,\n${clean}`,
      "under comments": `# gauge: 7\n# units: kN\n${clean}`,
      "above a total": `${clean}Total,,1287.25\n`,
      "in a Markdown fence": `\`\`\`csv\n${clean}\`\`\`\n`,
      "under more settings than it has rows": `${"gauge: 7\n".repeat(9)}${clean.replace(/,(?! )/g, ";")}`,
      "as a Markdown table":
        "| day | site | load |\n|:--|---|--:|\n| 2025-03-13 | Zürich | 1250.5 |\n| 2025-03-14 | Malmö, quay | -3.25 |\n| 2025-03-15 | Graz | 40 |",
      "with tabs": "day\tsite\tload\n2025-03-13\tZürich\t1250.5\n2025-03-14\tMalmö, quay\t-3.25\n2025-03-15\tGraz\t40",
      "from a German spreadsheet":
        "day;site;load\n13.03.2025;Zürich;1.250,5\n14.03.2025;Malmö, quay;-3,25\n15.03.2025;Graz;40",
      "from an American ledger":
        'day,site,load\n3/13/2025,Zürich,"$1,250.50"\n3/14/2025,"Malmö, quay",($3.25)\n3/15/2025,Graz,$40.00',
    }),
  )("%s", async (_, content) => {
    const table = await readCsv(content);
    expect(namesOf(table)).toEqual(["day", "site", "load"]);
    expect(table.rows).toEqual(cleanRows);
  });
});

test.each([
  ["day,n\n01/02/2024,1\n03/04/2024,2", /01\/02\/2024 could have the day or the month first/],
  ['site,n\na,"1,234"\nb,"2,345"', /1,234 could have a decimal mark or a thousands separator/],
  ["date,n\n45719,1\n45720,2", /45719, which may be a spreadsheet's day numbers/],
  ["n,m\n1,1\n2,2\nabout 3,3\n4,4\n5,5", /1 cell is not read as a number.*"about 3" in row 4/],
  [Buffer.from("site,n\nZürich,1", "latin1"), /"site" lost characters, because the file is in another encoding/],
  ["site,n\na,1\nb,2\nTotal,3", /from "Total" to the end are totals/],
  ["site,n\na,1\nSubtotal,1\nb,2\nc,3", /Row 3 \("Subtotal"\): a total of other rows, and so left out/],
  ["load\n1,5\n2,25", /1,5 was read as one number/],
])("what is doubtful in a CSV is said in a note (%#)", async (content, note) => {
  expect((await readCsv(content)).notes.join("\n")).toMatch(note);
});

test.each([
  ["1,2\n3,4\n5,6", ["A", "B"], 3],
  ["t,t,\n1,2,3\n4,5,6", ["t", "t (B)", "C"], 2],
  ["time,force\ns,kN\n0,1\n1,2\n2,3", ["time (s)", "force (kN)"], 3],
  ["country,2021,2022\nPeru,5.5,6\nChad,7,8.5", ["country", "2021", "2022"], 2],
  ["name,role\nAda\nBo\nCy", ["name", "role"], 3],
  ["name,role", ["name", "role"], 0],
  ["", [], 0],
])("the columns of %j are named %j", async (content, names, rows) => {
  const table = await readCsv(content);
  expect([namesOf(table), table.rows.length]).toEqual([names, rows]);
});

test.each([
  ["time force\n0 1.5\n1 250\n2 -3", ["time", "force"]],
  ["# Probe 7, north pier\n#  time   force\n   0.0   1.5E+00\n   1.0   2.5E+02\n   2.0  -3.0E+00\n", ["time", "force"]],
  ["Results of run 4\n\ntime (s)  force (kN)\n0  1.5\n1  250\n2  -3", ["time (s)", "force (kN)"]],
  ["0 1.5\n1 250\n2 -3", ["A", "B"]],
])("numbers that are lined up with spaces are columns (%#)", async (content, names) => {
  const table = await readCsv(content);
  expect([namesOf(table), table.rows.flat()]).toEqual([names, [0, 1.5, 1, 250, 2, -3]]);
});

test.each([
  ["load\n1,5\n40\n-2,25", [1.5, 40, -2.25]],
  ["load\n1 500\n12 250\n3 000", [1500, 12_250, 3000]],
  ["load\nown weight\nsnow, wet\nwind", ["own weight", "snow, wet", "wind"]],
  ["load\n9007199254740993\n9007199254740995", ["9007199254740993", "9007199254740995"]],
])("%j is one column", async (content, values) => {
  const table = await readCsv(content);
  expect([namesOf(table), table.rows]).toEqual([["load"], values.map((value) => [value])]);
});

test("first rows with words in place of numbers are not taken for the header", async () => {
  const table = await readCsv("site,min,max\nu,pending,pending\nv,late,late\nw,1,2\nx,3,4\ny,5,6\nz,7,8");
  expect([namesOf(table), table.rows.length]).toEqual([["site", "min", "max"], 6]);
  expect(table.notes[0]).toMatch(/"pending" in row 2/);
});

test("a header that is one cell short, as R writes it, is named as a doubt", async () => {
  const table = await readCsv('"load"\t"sag"\n"1"\t10\t0.1\n"2"\t20\t0.2\n"3"\t30\t0.3\n');
  expect(table.notes).toEqual([expect.stringContaining("row.names = FALSE")]);
  expect((await readCsv(clean)).notes).toEqual([]);
});

test("a row of groups names the labels that repeat under it", async () => {
  const table = await readCsv("Inlet,,Outlet,\nmin,max,min,max\n1,2,3,4\n5,6,7,8\n1,2,3,4");
  expect(namesOf(table)).toEqual(["Inlet min", "Inlet max", "Outlet min", "Outlet max"]);
});

test("codes keep their leading zeros, and a missing number is null", async () => {
  const { rows } = await readCsv("zip,n\n01234,n/a\n98765,2\n55555,3");
  expect(rows[0]).toEqual(["01234", null]);
});

test("a quoted cell keeps its line break and its quotes", async () => {
  expect((await readCsv('note,n\n"one\n""two""",1\nthree,2')).rows[0]).toEqual(['one\n"two"', 1]);
});

test.each([
  ["1.5D+03", ".", 1500],
  ["1'234.5", ".", 1234.5],
  ["1 234,5", ",", 1234.5],
  ["−7", ".", -7],
  ["12-", ".", -12],
  ["１２", ".", 12],
  ["1,23", ".", undefined],
  ["1e999", ".", undefined],
  ["0x10", ".", undefined],
  ["▲500", ".", -500],
  ["1.2万", ".", 12_000],
  ["10⁶", ".", undefined],
])("%s with the decimal mark %s is %s", (text, mark, value) => {
  expect(parseNumber(text, mark)).toBe(value);
});

test.each([
  ["2024-02-29T13:05:09.5+01:00", "2024-02-29T12:05:09.500Z"],
  ["Mar 5, 2024 1:05 PM", "2024-03-05T13:05Z"],
  ["5-Mar-24", "2024-03-05"],
  ["2023-02-29", undefined],
  ["1.2.10", undefined],
  ["28.12.23", "2023-12-28"],
  ["2024年1月5日", "2024-01-05"],
  ["5. März 2024", "2024-03-05"],
  ["0001-01-01", "0001-01-01"],
])("the date %s is %s", (text, iso) => {
  expect(parseDate(text, false)).toBe(iso && Date.parse(iso));
});

describe("a workbook", () => {
  const readCell = async (cell, options) =>
    (await readWorkbook({ a: `${rowsXml([["value"]])}<row>${cell}</row>` }, options))[0].rows[0][0];

  test.each([
    ['<c s="1"><v>45000</v></c>', {}, "2023-03-15"],
    ['<c s="1"><v>43538</v></c>', { date1904: true }, "2023-03-15"],
    ['<c s="3"><v>45000.75</v></c>', {}, "2023-03-15T18:00:00"],
    ['<c s="2"><v>1.5</v></c>', {}, "36:00:00"],
    ['<c s="4"><v>2.5</v></c>', {}, 2.5],
    ['<c t="b"><v>1</v></c>', {}, true],
    ['<c t="inlineStr"><v>0</v><is><t>pipe</t></is></c>', {}, "pipe"],
    ["<c><v>7</v><is><t>7</t></is></c>", {}, 7],
    [
      '<c t="s"><v>0</v></c>',
      { strings: ['<r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>6</t></r>'] },
      "10^6",
    ],
    ["<c><f>1+1</f><v>2</v></c>", {}, 2],
    ['<c t="s"><v>0</v></c>', { strings: ["<r><t>東</t></r><r><t>京</t></r><rPh><t>とう</t></rPh>"] }, "東京"],
    ['<c t="s"><v>0</v></c>', { strings: ["<t>a_x000A_b &amp; c</t>"] }, "a\nb & c"],
  ])("reads %s", async (cell, options, value) => {
    expect(await readCell(cell, options)).toBe(value);
  });

  test("gives each sheet, and finds a table that is set in from the corner", async () => {
    const inset = [[], [null, "Survey"], [], ...[["day", "site", "load"], ...cleanRows].map((row) => [null, ...row])];
    const [cover, data] = await readWorkbook({ Cover: "", Data: rowsXml(inset) });
    expect([cover.name, cover.rows]).toEqual(["Cover", []]);
    expect([data.name, namesOf(data), data.rows]).toEqual(["Data", ["day", "site", "load"], cleanRows]);
  });

  test("is read from its first table, past a cover", async () => {
    const sheets = { Empty: "", Cover: rowsXml([["Exported today"]]), Data: rowsXml([["load"], [5], [6]]) };
    const path = scratch(await makeZip(workbookParts(sheets)));
    expect(await readSheet(scratch, { path, fileName: "loads.xlsx" })).toMatchObject({
      name: "Data",
      rows: [[5], [6]],
    });
  });

  test.each([60, 1_048_576])("finds the header when a stray cell lies far below, in row %i", async (row) => {
    const stray = `<row r="${row}"><c r="F${row}" t="str"><v>checked</v></c></row>`;
    const [table] = await readWorkbook({ a: rowsXml([["Survey"], ["day", "site", "load"], ...cleanRows]) + stray });
    expect([namesOf(table), table.rows[0]]).toEqual([
      ["day", "site", "load", "F"],
      [...cleanRows[0], null],
    ]);
  });

  test("says when its formulas have no saved value", async () => {
    const [{ notes }] = await readWorkbook({ a: `${rowsXml([["n"]])}<row><c><f>1+1</f></c></row>` });
    expect(notes).toEqual([expect.stringMatching(/Formulas without a saved value/)]);
  });
});
