import * as fc from "fast-check";
import { expect, test } from "vitest";
import { scratchFiles } from "@/test/support/scratch-files";
import { indexSheet, readSheet } from "@/test/support/tables";
import { selectRows, withDatabase } from "../sql/database";
import { numericValue } from "./cells";
import { loadDirectly } from "./load-cells";
import { withCells } from "./stored-cells";

const scratch = scratchFiles();
const csv = (content) => ({ path: scratch(content), fileName: "a.csv" });

test("the index holds the number that our own reading gives, whichever way it was made", async () => {
  const sample = (arbitrary) => fc.sample(arbitrary, { seed: 7, numRuns: 1500 });
  const numbers = await sample(
    fc
      .string({ unit: fc.constantFrom(..."0123456789.,+-e_ d"), maxLength: 7 })
      .map((text) => text.replace(/^ *0+(?=\d)/, "").replace(/(?<=\d)[ed](?=\d)/, "$&+")),
  );
  const pair = (max) => fc.integer({ min: 0, max }).map((value) => String(value).padStart(2, "0"));
  const time = fc.tuple(
    fc.constantFrom("T", " "),
    pair(25),
    pair(61),
    fc.constantFrom("", ":07", ":60", ":07.5Z", "+02:00"),
  );
  const dates = await sample(
    fc.tuple(fc.constantFrom("0001", "1900", "2024", "9999"), pair(13), pair(32), fc.option(time)),
  );
  const odd = dates.map(([year, month, day, time], at) => {
    const clock = time ? `${time[0]}${time[1]}:${time[2]}${time[3]}` : "";
    return `${numbers[at]};${numbers[at]};${year}-${month}-${day}${clock}\n`;
  });
  const source = await indexSheet(
    scratch,
    csv(`a;b;c\n${odd.map((line) => `${"1.5;2,5;2024-01-31\n".repeat(3)}${line}`).join("")}`),
  );
  expect(source.sheet.fields).toMatchObject([{ decimalMark: "." }, { decimalMark: "," }, { type: "date" }]);
  for (const [at, field] of source.sheet.fields.entries()) {
    const cells = await withCells(source, (database) =>
      selectRows(database, `SELECT DISTINCT t${at}, v${at} + 0 FROM cells`),
    );
    expect(cells).toEqual(
      cells
        .map(([text]) => [text, (numericValue(text, field) ?? Number.NaN) + 0])
        .map(([text, value]) => [text, Number.isNaN(value) ? null : value]),
    );
  }
});

const body = Array.from({ length: 30_000 }, (_, at) => `${at};"Pier ""${at % 7}""; north";${at % 100},5;2025-01-31`);

test.each([
  ["that is regular", true, ["id;site;load;day", ...body].join("\r\n")],
  [
    "under a title, with gaps and a total",
    true,
    ["\ufeffSurvey", "", "id;site;load;day", ...body, " ", ";;;", "Kokku;;1500000"].join("\n"),
  ],
  ["with a line break in a cell", true, ["id;site;load;day", ...body].join("\n").replace("north", "\n")],
  ["with one longer row", false, `${["id;site;load;day", ...body].join("\n")};;late`],
  ["with mixed line ends", false, `id;site;load;day\r\n${body.join("\n")}`],
])("a large CSV %s is read alike by DuckDB and by our reader", async (_, isDirect, content) => {
  const file = csv(content);
  expect(Boolean(await withDatabase({}, (database) => loadDirectly(database, file)))).toBe(isDirect);
  const { sheet } = await indexSheet(scratch, file);
  expect(sheet.statistics.slice(0, 3)).toMatchObject([
    { name: "id", count: 30_000 },
    { count: 30_000 },
    { sum: 1_500_000 },
  ]);
  if (isDirect)
    expect(sheet).toEqual((await indexSheet(scratch, csv(`sep=;\n${content.replace("\ufeff", "")}`))).sheet);
});

test("Parquet and JSON Lines keep their own types", async () => {
  const path = scratch();
  const select =
    "SELECT 9007199254740993 AS id, DATE '2025-01-31' AS day, 1.25 AS price, '007' AS code, [1, 2] AS line";
  await withDatabase({}, (database) => database.run(`COPY (${select}) TO '${path}' (FORMAT parquet)`));
  const lines = '{"id":9007199254740993,"day":"2025-01-31","price":1.25,"code":"007","line":[1,2]}\n\n';
  for (const file of [
    { path, fileName: "a.parquet" },
    { path: scratch(lines), fileName: "a.jsonl" },
  ]) {
    expect((await readSheet(scratch, file)).rows).toEqual([["9007199254740993", "2025-01-31", 1.25, "007", "[1, 2]"]]);
  }
});

test.each(["a.parquet", "a.jsonl", "a.ods"])("a damaged %s is refused", async (fileName) => {
  await expect(indexSheet(scratch, { path: scratch('{"a": 1}\n{"a'), fileName })).rejects.toMatchObject({
    code: "unreadable_file",
  });
});
