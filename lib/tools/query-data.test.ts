import { existsSync, readFileSync } from "node:fs";
import readExcelFile from "read-excel-file/node";
import { describe, expect, test } from "vitest";
import { runQuery } from "@/lib/formats/sql/run-query";
import { scratchFiles } from "@/test/support/scratch-files";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();
const scratch = scratchFiles();
const upload = async (name, content = readFileSync(`test/fixtures/tables/${name}`)) =>
  (await server.admin.upload(name, content)).id;
const ORDERS =
  "Orders\n\nday;customer;amount\n05.01.2025;1;1.200,50\n20.01.2025;2;99,25\n03.02.2025;1;10,00\nGesamt;;1.309,75\n";

async function sourcesOf(files) {
  return Array.fromAsync(Object.entries(files), async ([as, file]) => ({ as, artifactId: await upload(...file) }));
}
const query = async (sql, files = { orders: ["orders.csv", ORDERS] }, more = {}) =>
  server.admin.tool("query_data", { sql, sources: await sourcesOf(files), ...more });

test("files are joined and grouped as the viewer reads them", async () => {
  const customers = ["c.json", '{"count":2,"items":[{"id":1,"name":"Ada"},{"id":2,"name":"Bo"}]}'];
  const sql =
    "SELECT name, date_trunc('month', day) AS month, sum(amount) AS sum, count(*) AS n FROM orders JOIN c ON id = customer GROUP BY ALL ORDER BY ALL;";
  const result = await query(sql, { orders: ["orders.csv", ORDERS], c: customers });
  expect(result.columns.map(({ name }) => name)).toEqual(["name", "month", "sum", "n"]);
  expect(result.rows).toEqual([
    ["Ada", "2025-01-01", 1200.5, 1],
    ["Ada", "2025-02-01", 10, 1],
    ["Bo", "2025-01-01", 99.25, 1],
  ]);
  expect(result).toMatchObject({ rowCount: 3, notes: [expect.stringMatching(/^orders: The rows from "Gesamt"/)] });
});

test("a pivot finds its own columns", async () => {
  const { rows } = await query("PIVOT orders ON month(day) USING sum(amount) GROUP BY customer ORDER BY customer");
  expect(rows).toEqual([
    [1, 1200.5, 10],
    [2, 99.25, null],
  ]);
});

test("numbers are JSON numbers where that is exact", async () => {
  const sql =
    "SELECT 9007199254740993, 7::HUGEINT, 1.10, 0.12345678901234567891, 'nan'::DOUBLE, 0.1::FLOAT, [1, 2], TIMESTAMP '2025-01-31 08:15'";
  const { rows } = await query(sql, {});
  expect(rows).toEqual([
    ["9007199254740993", 7, 1.1, "0.12345678901234567891", "NaN", 0.1, "[1,2]", "2025-01-31T08:15:00"],
  ]);
});

test("a workbook gives its first visible sheet, its hidden rows marked, and no sum across currencies", async () => {
  expect((await query("SELECT sum(price) FROM t", { t: ["hidden-sheet.xlsx"] })).rows).toEqual([[55]]);
  const hidden = await query("SELECT sum(price), sum(price) FILTER (NOT is_hidden_row) FROM t", {
    t: ["hidden-row.xlsx"],
  });
  expect([hidden.rows, hidden.notes.join()]).toEqual([[[540, 40]], expect.stringContaining("hidden rows")]);
  await expect(query("SELECT sum(amount) FROM t", { t: ["percent.xlsx"] })).rejects.toThrow(
    /"amount \(\$\)" DOUBLE.*several units/s,
  );
  const { tables } = await server.admin.tool("inspect_artifact", { artifactId: await upload("hidden-sheet.xlsx") });
  expect(tables[0]).toEqual({
    name: "Prices",
    columns: [
      { name: "item", type: "VARCHAR" },
      { name: "price", type: "BIGINT" },
    ],
  });
});

test.each([
  ["SELECT amont FROM orders", /amont.*"orders" \("day" DATE, "customer" BIGINT, "amount" DOUBLE\)/s],
  ["SELEC 1", /syntax error/],
  ["SELECT 1; SELECT 2", /exactly one SELECT/],
  ["DROP VIEW orders", /exactly one SELECT/],
  ["SET threads = 1", /exactly one SELECT/],
  ["SELECT 1) UNION (SELECT 2", /syntax error/],
])("%s is refused with what to do", async (sql, message) => {
  await expect(query(sql)).rejects.toMatchObject({ status: 400, message: expect.stringMatching(message) });
});

test("a query reads no other file and writes none", async () => {
  const [other, output] = [scratch("a\n1"), scratch()];
  for (const sql of [
    `FROM read_csv('${other}')`,
    "FROM duckdb_settings()",
    "SELECT current_setting('allowed_paths')",
    "FROM query('FROM duck' || 'db_views()')",
    `FROM glob('${other}*')`,
    `COPY orders TO '${output}'`,
    `ATTACH '${output}'`,
    `PIVOT orders ON day; COPY orders TO '${output}'`,
  ]) {
    await expect(query(sql)).rejects.toMatchObject({ status: 400 });
  }
  expect(existsSync(output)).toBe(false);
});

test("a query that does not end is stopped", async () => {
  const endless = {
    sql: "SELECT sum(hash(i)) FROM range(1e15::BIGINT) t(i)",
    sources: [],
    spillPath: scratch(),
    seconds: 0.2,
  };
  await expect(runQuery(endless, async () => {})).rejects.toMatchObject({ code: "limit_exceeded" });
});

describe("all the rows are saved", () => {
  const sql =
    "SELECT i, '=' || i AS text, '-' || i AS signed, DATE '2025-01-31' AS day FROM range(300) t(i) ORDER BY i DESC";
  const save = async (saveAs) => (await query(sql, undefined, { saveAs })).artifacts[0];

  test("though only a page is given", async () => {
    expect(await query(sql, {})).toMatchObject({
      rowCount: 300,
      rows: { length: 100 },
      notes: ["These are the first 100 of 300 rows."],
    });
  });

  test("as CSV, in which nothing runs", async () => {
    const text = String(await server.admin.download((await save("a.csv")).id));
    expect(text.split("\r\n").slice(0, 2)).toEqual(["\ufeffi,text,signed,day", "299,'=299,-299,2025-01-31"]);
    expect(text.split("\r\n")).toHaveLength(302);
  });

  test("as XLSX, with their lineage", async () => {
    const artifact = await save("a.xlsx");
    const [{ data }] = await readExcelFile(await server.admin.download(artifact.id));
    expect([data.length, data[1], artifact.derivedFrom.length]).toEqual([
      301,
      [299, "=299", "-299", new Date("2025-01-31Z")],
      1,
    ]);
  });

  test("as Parquet, which is a source in turn", async () => {
    const sources = [{ artifactId: (await save("a.parquet")).id, as: "t" }];
    const { rows } = await server.admin.tool("query_data", { sql: "SELECT sum(i), max(day) FROM t", sources });
    expect(rows).toEqual([[44_850, "2025-01-31"]]);
  });
});

test("a chart and a spreadsheet take a query", async () => {
  const data = {
    sql: "SELECT 'No. ' || customer AS who, sum(amount) AS sum FROM o GROUP BY 1 ORDER BY 1",
    sources: await sourcesOf({ o: ["o.csv", ORDERS] }),
  };
  const {
    artifacts: [chart],
  } = await server.admin.tool("generate_chart", { type: "pie", format: "svg", ...data });
  expect((await server.admin.get(`/api/artifacts/${chart.id}/views/chart`)).marks.map(({ y }) => y)).toEqual([
    1210.5, 99.25,
  ]);
  const {
    artifacts: [book],
  } = await server.admin.tool("generate_spreadsheet", data);
  expect((await readExcelFile(await server.admin.download(book.id)))[0].data[1]).toEqual(["No. 1", 1210.5]);
});

test("the viewer's SQL sees the rows that pass its filters", async () => {
  const search = new URLSearchParams({ sql: "SELECT sum(amount) FROM data", filters: '{"1":"= 1"}' });
  expect(
    (await server.admin.get(`/api/artifacts/${await upload("o.csv", ORDERS)}/views/table-query?${search}`)).rows,
  ).toEqual([[1210.5]]);
});
