import * as fc from "fast-check";
import { expect, test } from "vitest";
import { scratchFiles } from "@/test/support/scratch-files";
import { indexSheet } from "@/test/support/tables";
import { orderTableRows, plotTable, readTableRows } from "./query-table";
import { summarizeTable } from "./summarize-table";

const scratch = scratchFiles();

const indexOf = (content) => indexSheet(scratch, { path: scratch(content), fileName: "parts.csv" });

const parts = await indexOf(
  "part,mass,made\nBolt 10,2.5,2025-01-31\nbolt 2,,2024-12-01\nNut,10,2025-02-01\nÄxle,9,2025-03-01\n,10,2023-01-01",
);

test.each([
  [{ sort: { column: 1, descending: false } }, [1, 4, 3, 5, 2]],
  [{ sort: { column: 1, descending: true } }, [3, 5, 4, 1, 2]],
  [{ sort: { column: 0, descending: false } }, [4, 2, 1, 3, 5]],
  [{ sort: { column: 2, descending: true } }, [4, 3, 1, 2, 5]],
  [{ search: "BOLT" }, [1, 2]],
  [{ filters: { 1: ">= 9" } }, [3, 4, 5]],
  [{ filters: { 1: "2..9" } }, [1, 4]],
  [{ filters: { 1: "=" } }, [2]],
  [{ filters: { 0: "= nut" } }, [3]],
  [{ filters: { 1: "10", 2: "> 2025-01-31" } }, [3]],
])("%j gives the rows %j", async (query, offsets) => {
  expect([...(await orderTableRows({ ...parts, ...query }))]).toEqual(offsets);
});

test.each([
  ["<= 2025-01-31", [1, 2, 3]],
  ["> 2025-01-31", [4]],
  ["= 2025-01-31", [2, 3]],
  ["2025-01-30..2025-01-31", [1, 2, 3]],
  ["<= 2025-01-31 12:00", [1, 2]],
])("a date without a time is its whole day: %s", async (filter, offsets) => {
  const times = await indexOf("when,n\n2025-01-30 09:00,5\n2025-01-31 08:15,2\n2025-01-31 17:45,3\n2025-02-01 10:00,4");
  expect([...(await orderTableRows({ ...times, filters: { 0: filter } }))]).toEqual(offsets);
});

test("a filter that cannot be read says what it takes", async () => {
  await expect(orderTableRows({ ...parts, filters: { 1: "> heavy" } })).rejects.toThrow(/compared with a number/);
});

test("statistics cover the whole column, and say where the extremes lie", async () => {
  const { statistics } = await summarizeTable({ ...parts, limit: 1 });
  expect(statistics[1]).toMatchObject({ count: 4, missing: 1, sum: 31.5, mean: 7.875, minOffset: 1, maxOffset: 3 });
  expect(statistics[1].standardDeviation).toBeCloseTo(3.614208, 6);
  expect(statistics[2].range).toEqual({ min: "2023-01-01", max: "2025-03-01" });
});

test("with a filter, the statistics are those of the matching rows", async () => {
  const summary = await summarizeTable({ ...parts, limit: 1, filter: { mass: "> 5" }, columns: ["B"] });
  expect(summary).toMatchObject({ header: ["mass"], matchingRows: 3, rows: [[10]], nextOffset: 1 });
  expect(summary.statistics).toMatchObject([{ count: 3, missing: 0, sum: 29, minOffset: 4 }]);
});

test("a summary stays small however wide the table and its cells are", async () => {
  const row = (text) => Array.from({ length: 400 }, (_, at) => `${text}${at}`).join(",");
  const wide = await indexOf(["h", ..."abcdef"].map((letter) => row(letter.repeat(900))).join("\n"));
  const summary = await summarizeTable({ ...wide, limit: 1000 });
  expect(JSON.stringify(summary).length).toBeLessThan(60_000);
  expect(summary.notes.join()).toMatch(/of 400 columns/);
});

test("a plot of a long column is thinned out and keeps a single spike", async () => {
  const rows = Array.from({ length: 50_000 }, (_, at) => `${at},${at === 31_337 ? 99 : at % 7}`);
  const [{ points }] = await plotTable({ ...(await indexOf(`t,v\n${rows.join("\n")}`)), x: 0, y: [1] });
  expect(points.length).toBeLessThan(2100);
  expect(points).toContainEqual([31_337, 99]);
});

test("any cells, once quoted, are read back from the index as they were", async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab1,;"\t\n |é😀') });
  const rows = fc.array(fc.tuple(cell, cell, cell), { maxLength: 200, size: "max" });
  const property = fc.asyncProperty(rows, async (body) => {
    const table = [["a", "b", "c"], ...body];
    const csv = table.map((row) => row.map((text) => `"${text.replaceAll('"', '""')}"`).join(",")).join("\n");
    const read = await readTableRows({ ...(await indexOf(csv)), offsets: [...table.keys()] });
    expect(read.map(({ cells }) => cells)).toEqual(table);
  });
  await fc.assert(property, { seed: 3, numRuns: 20 });
});
