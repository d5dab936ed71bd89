import { execFile } from "node:child_process";
import { mkdtempDisposable, readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { DuckDBInstance } from "@duckdb/node-api";
import { makeZip, rowsXml, workbookParts } from "@/test/support/make-office";
import { spawnServer } from "@/test/support/spawn-server";
import { testEnvironment } from "@/test/support/test-environment";
import { median, timed } from "./timing";

// A CSV of orders through the API, beside DuckDB alone on the same file. Then what ten times the rows cost.
const ROUNDS = 3;

await using folder = await mkdtempDisposable(path.join(tmpdir(), "vitrine-bench-"));
const server = await spawnServer(
  await testEnvironment({ VITRINE_DATA_DIR: path.join(folder.path, "data") }, { embedded: true }),
);
await using _stop = { [Symbol.asyncDispose]: () => server.stop() };
const { admin } = server;
const duckdb = await (await DuckDBInstance.create(":memory:")).connect();

/** Each is another file, since equal ones would share their index. */
async function writeOrders(rows, seed) {
  const file = path.join(folder.path, "orders.csv");
  await duckdb.run(`COPY (SELECT i + ${seed} AS id, DATE '2024-01-01' + (i % 700)::INTEGER AS day,
    ['North', 'South', 'East', 'West'][i % 4 + 1] AS region, 'Customer ' || hash(i) % 5000 AS customer,
    hash(i) % 20 AS quantity, round(hash(i + 1) % 100000 / 100, 2) AS price FROM range(${rows}) t(i)) TO '${file}'`);
  return file;
}

async function open(fileName, content) {
  const { id } = await admin.upload(fileName, content);
  const view = (name) => `/api/artifacts/${id}/views/${name}`;
  const { result, seconds } = await timed(() => admin.get(view("table")));
  return { view, seconds, rows: result.sheets[0].dataRows };
}

const filterAndSort = async ({ view }) =>
  (await (await admin.request(view(`table-order?sort=5&filters=${encodeURIComponent('{"4":"> 10"}')}`))).arrayBuffer())
    .byteLength / 4;

/** The most that any worker has held so far, which is why the sizes are measured from the smallest up. Linux only. */
async function workerPeakMb() {
  const { stdout } = await promisify(execFile)("ps", ["-o", "pid=,args=", "--ppid", String(server.pid)]);
  const workers = stdout
    .split("\n")
    .filter((line) => line.includes("worker"))
    .map((line) => Number.parseInt(line, 10));
  const statuses = await Promise.all(workers.map((pid) => readFile(`/proc/${pid}/status`, "utf8")));
  return Math.round(Math.max(...statuses.map((status) => Number(/VmHWM:\s*(\d+)/.exec(status)[1]))) / 1000);
}

const ratio = (a, b) => Number((a / b).toFixed(1));
const scaling = {};
function addScaling(name, small, large) {
  scaling[name] = {
    rows: `${small.rows} and ${large.rows}`,
    seconds: `${median([small.seconds])} and ${median([large.seconds])}`,
    "time ratio (at most 12)": ratio(large.seconds, small.seconds),
    "worker's peak (MB)": `${small.mb} and ${large.mb}`,
    "memory ratio (at most 12)": ratio(large.mb, small.mb),
  };
}

async function openWorkbook(rows) {
  const cells = Array.from({ length: rows }, (_, at) => [
    at,
    `Customer ${(at * 7) % 5000}`,
    at % 20,
    ((at * 7919) % 100_000) / 100,
  ]);
  const bytes = await makeZip(workbookParts({ Orders: rowsXml([["id", "customer", "quantity", "price"], ...cells]) }));
  return { ...(await open("orders.xlsx", bytes)), mb: await workerPeakMb() };
}
await openWorkbook(1000);
addScaling("XLSX", await openWorkbook(20_000), await openWorkbook(200_000));

const runs = [];
for (let round = 0; round < ROUNDS; round++) {
  const file = await writeOrders(1e6, round);
  const loading = await timed(() => duckdb.run(`CREATE OR REPLACE TABLE orders AS FROM '${file}'`));
  const figures = ["id", "day", "quantity", "price"].map((name) => `count(${name}), min(${name}), max(${name})`);
  const moments = ["id", "quantity", "price"].map((name) => `sum(${name}), stddev(${name})`);
  const describing = await timed(() =>
    duckdb.run(`SELECT ${figures}, ${moments}, count(DISTINCT region), count(DISTINCT customer) FROM orders`),
  );
  const sorting = await timed(() => duckdb.run("SELECT rowid FROM orders WHERE quantity > 10 ORDER BY price"));
  const table = await open("orders.csv", await readFile(file));
  const ours = await timed(() => filterAndSort(table));
  if (ours.result !== sorting.result.rowCount) throw new Error("The two filters pass different rows.");
  runs.push({ open: [table.seconds, loading.seconds + describing.seconds], sort: [ours.seconds, sorting.seconds] });
}
function beside(step, target) {
  const [ours, alone] = [0, 1].map((side) => median(runs.map((run) => run[step][side])));
  return { "Vitrine (s)": ours, "DuckDB alone (s)": alone, ratio: ratio(ours, alone), "at most": target };
}
const million = { "first open": beside("open", 5), "filter and sort": beside("sort", 8) };
console.table(million);

const small = { rows: 1e6, seconds: million["first open"]["Vitrine (s)"], mb: await workerPeakMb() };
const large = await open("orders.csv", await readFile(await writeOrders(1e7, 0)));
const { seconds } = await timed(() => filterAndSort(large));
addScaling("CSV", small, { ...large, mb: await workerPeakMb() });
console.table(scaling);
console.log(`Ten million rows are filtered and sorted in ${median([seconds])} s.`);
duckdb.closeSync();
