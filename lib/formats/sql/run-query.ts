import { StatementType } from "@duckdb/node-api";
import type { RowQuery, Sheet } from "@/lib/contract/table";
import { AppError } from "@/lib/errors";
import { type Database, isOutOfRoom, selectRows, withDatabase } from "./database";
import { addSource, describeSources, type Listed } from "./query-sources";
import { quoteText } from "./sql-text";

const MAX_RESULT_ROWS = 20_000_000;
const ONE_SELECT = "Give exactly one SELECT statement. A query cannot change anything; `saveAs` keeps its result.";
/** DuckDB's tables about itself hold the server's paths. The last three would run a query that is built from text. */
const ABOUT_THE_DATABASE =
  /\b(duckdb_\w+|pragma_\w+|current_setting|information_schema|pg_(catalog|settings|views|get_viewdef)|sqlite_(temp_)?(master|schema)|query_table|json_execute_serialized_sql|query(?="?\s*(\(|--|\/\*)))\b/i;
const UP_TO_A_DAY = /(<=|\bbetween\b.{1,40}?\band)\s*(date\s*)?'\d{4}-\d\d-\d\d'/is;

/** A Parquet file under the name `as`. With `sheet` it is that sheet's index, of which `filter` picks rows. */
export type QuerySource = {
  as: string;
  parquetPath: string;
  sheet?: Sheet;
  filter?: RowQuery;
  isLossy?: boolean;
  notes?: string[];
};

/** The folder `spillPath` takes what does not fit in memory. `outputPath` is the one other file that may be written. */
export type Query = { sql: string; sources: QuerySource[]; spillPath: string; outputPath?: string; seconds?: number };

/** The rows are in `output.result`, in the query's order. */
export type Outcome = { columns: { name: string; type: string }[]; rowCount: number; notes: string[] };

/** After this, no statement can reach another file, load an extension or change a setting. */
async function lockDown(database: Database, { sources, outputPath }: Query) {
  const paths = [...sources.map(({ parquetPath }) => parquetPath), ...(outputPath ? [outputPath] : [])];
  await database.run(`CREATE SCHEMA output; SET allowed_paths = [${paths.map(quoteText)}]::VARCHAR[];
    SET enable_external_access = false; SET lock_configuration = true`);
}

async function requireOneSelect(database: Database, sql: string) {
  const statements = await database.extractStatements(sql);
  if (statements.count === 1) {
    if ((await statements.prepare(0)).statementType === StatementType.SELECT) return;
  } else {
    // DuckDB expands a PIVOT into several statements. Those are still there when no semicolon is.
    const joined = await database.extractStatements(sql.replaceAll(";", " ")).catch(() => undefined);
    if (joined?.count === statements.count) return;
  }
  throw new AppError("invalid_request", ONE_SELECT);
}

const onlySources = (listed: Listed[]) =>
  new AppError("invalid_request", `A query reads only its sources, by their names. ${describeSources(listed)}`);

function explain(cause: unknown, query: Query, listed: Listed[]): unknown {
  if (cause instanceof AppError || isOutOfRoom(cause) || !(cause instanceof Error)) return cause;
  const [problem = ""] = cause.message
    .replace(/^Failed to extract statements: /, "")
    .split(/\n+LINE \d+:|\n+\s*Candidate functions/);
  const lost = /^Invalid Input Error: (.* lost characters, because .*)/s.exec(problem)?.[1];
  if (lost) return new AppError("unreadable_file", lost);
  if (problem.startsWith("Permission Error")) return onlySources(listed);
  const notes = query.sources.flatMap(({ notes = [] }) => notes).slice(0, 5);
  return new AppError("invalid_request", [problem.trim().slice(0, 600), describeSources(listed), ...notes].join("\n"));
}

/** Runs a stranger's SELECT over the sources, and gives its outcome to `use`. Call it inside a worker task. */
export function runQuery<Result>(query: Query, use: (database: Database, outcome: Outcome) => Promise<Result>) {
  const { sources, spillPath, seconds = 60 } = query;
  const sql = query.sql.replace(/;[\s;]{0,100}(--[^'\n]*\s*)?$/, "");
  return withDatabase({ spillFolder: spillPath }, async (database) => {
    const listed: Listed[] = [];
    for (const source of sources) listed.push(await addSource(database, source));
    await lockDown(database, query);
    if (ABOUT_THE_DATABASE.test(sql)) throw onlySources(listed);

    const overdue = AbortSignal.timeout(seconds * 1000);
    // An interrupt that falls between two statements is lost, so it is repeated.
    const watch = setInterval(() => overdue.aborted && database.interrupt(), 100);
    try {
      await requireOneSelect(database, sql);
      await database.run(`CREATE TABLE output.result AS FROM (\n${sql}\n) LIMIT ${MAX_RESULT_ROWS + 1}`);
    } catch (error) {
      if (overdue.aborted)
        throw new AppError("limit_exceeded", `The query ran longer than the limit of ${seconds} seconds.`);
      throw explain(error, query, listed);
    } finally {
      clearInterval(watch);
    }

    const [[rowCount] = [0]] = await selectRows<[number]>(database, "SELECT count(*)::INTEGER FROM output.result");
    if (rowCount > MAX_RESULT_ROWS) {
      throw new AppError(
        "limit_exceeded",
        "The result has more than the limit of 20 million rows. Filter or group it.",
      );
    }
    const columns = (await selectRows<[string, string]>(database, "DESCRIBE output.result")).map(([name, type]) => ({
      name,
      type,
    }));
    const notes = sources.flatMap(({ as, notes = [] }) =>
      notes.map((note) => (sources.length > 1 ? `${as}: ${note}` : note)),
    );
    const hasTimes = listed.some(({ columns }) =>
      columns.some(({ name, type }) => type.startsWith("TIMESTAMP") && sql.includes(name)),
    );
    if (hasTimes && UP_TO_A_DAY.test(sql) && !/::\s*date|as date\)/i.test(sql)) {
      notes.push(
        "Compared with a TIMESTAMP, a date means its midnight. To take in all of the last day, compare column::DATE.",
      );
    }
    return use(database, { columns, rowCount, notes });
  });
}
