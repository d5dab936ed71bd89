import { stat } from "node:fs/promises";
import Papa from "papaparse";
import { type Database, selectRows } from "../sql/database";
import { quoteText, trimmed } from "../sql/sql-text";
import { type TextFile, textChunks } from "../text/text-chunks";
import { RULE } from "./cells";
import { dialectOf, withUnixLineEnds } from "./read-csv";
import { tableLimits, tooLarge } from "./sheet-sink";
import { NO_CELL, type StagedSheet } from "./stage-sheets";
import { upTo } from "./stored-cells";

/** Below this, our own reader is as quick. */
const DIRECT_BYTES = 2 ** 20;
const MAX_DIRECT_COLUMNS = 1000;

/** A sheet whose rows are in the view `cells`, so far without their numbers. */
export type LoadedSheet = Omit<StagedSheet, "csvPath" | "longestLine">;

function readCsvSql(path: string, columns: string[], options: string) {
  const types = columns.map((name) => `${name}: ${name === "hidden" ? "'BOOLEAN'" : "'VARCHAR'"}`);
  return `read_csv(${quoteText(path)}, columns = {${types}}, auto_detect = false, header = false, compression = 'none',
    hive_partitioning = false, nullstr = '${NO_CELL}', allow_quoted_nulls = false, ${options})`;
}

/** The table keeps the file's order, so its row ids are the rows' offsets. */
async function load(database: Database, select: string, from: string, columns: number) {
  const texts = upTo(columns).map((at) => `t${at}`);
  const isRule = (text: string) => `regexp_matches(${text}, ${quoteText(RULE.source)})`;
  // Nearly every row is settled by its first character, a digit or a letter.
  const start = `ascii(${texts[0] ?? "''"})`;
  const isFilled = `${start} BETWEEN 48 AND 57 OR ${start} BETWEEN 65 AND 90 OR ${start} > 96`;
  const blank = `CASE WHEN ${isFilled} THEN false ELSE ${isRule(`concat(${["''", ...texts]})`)} END`;
  await database.run(`CREATE OR REPLACE TABLE loaded AS SELECT ${select}, ${blank} AS blank FROM ${from};
    CREATE OR REPLACE VIEW cells AS SELECT rowid::INTEGER AS line, * FROM loaded`);
}

export async function loadStaged(database: Database, { csvPath, longestLine, ...sheet }: StagedSheet) {
  const columns = upTo(sheet.columns).flatMap((at) => (sheet.hasValues ? [`t${at}`, `x${at}`] : `t${at}`));
  const lineBytes = 3 * longestLine + 1024;
  const options = `delim = ',', quote = '"', escape = '"', new_line = '\\n', null_padding = true, parallel = false,
    max_line_size = ${lineBytes}, buffer_size = ${Math.max(2 ** 20, 4 * lineBytes)}`;
  await load(database, "*", readCsvSql(csvPath, ["hidden", ...columns], options), sheet.columns);
  return sheet satisfies LoadedSheet;
}

/**
 * Has DuckDB read a large CSV itself, several times faster than our reader. It gives nothing for a file that is not
 * regular UTF-8 throughout: our reader takes more, and says better what is wrong.
 */
export async function loadDirectly(database: Database, file: TextFile): Promise<LoadedSheet | undefined> {
  if ((await stat(file.path)).size < DIRECT_BYTES || (file.reading?.encoding ?? "utf-8") !== "utf-8") return undefined;
  const chunks = withUnixLineEnds(textChunks(file));
  const start = (await chunks.next()).value ?? "";
  await chunks.return();
  const { separator, cut, note, isUnquoted, skipped } = dialectOf(start);
  const { data } = Papa.parse<string[]>(start, { delimiter: separator, newline: "\n", preview: 1000 });
  const columns = Math.max(...data.map((row) => row.length));
  if (cut || note || isUnquoted || skipped || columns < 2 || columns > MAX_DIRECT_COLUMNS) return undefined;

  const names = upTo(columns).map((at) => `t${at}`);
  // DuckDB fills up short rows or reads line breaks in cells, but not both at once.
  for (const fillsUp of [true, false]) {
    const options = `delim = ${quoteText(separator)}, quote = '"', escape = '"', null_padding = ${fillsUp}`;
    const from = `${readCsvSql(file.path, names, options)} WHERE t1 IS NOT NULL OR ${trimmed("t0")} IS NOT NULL`;
    try {
      await load(database, "false AS hidden, *", from, columns);
    } catch (error) {
      if (/^(Out of Memory|IO) Error/.test((error as Error).message)) throw error;
      continue;
    }
    const [[rows] = [0]] = await selectRows<[number]>(database, "SELECT count(*)::INTEGER FROM loaded");
    if (rows > tableLimits.rows) throw tooLarge("rows");
    if (rows * columns > tableLimits.cells) throw tooLarge("cells");
    const isFilled = async (at: number) =>
      (await selectRows(database, `SELECT 1 FROM loaded WHERE ${trimmed(`t${at}`)} IS NOT NULL LIMIT 1`)).length > 0;
    let filledColumns = columns;
    while (filledColumns > 0 && !(await isFilled(filledColumns - 1))) filledColumns--;
    return { rows, columns, filledColumns, separator: separator[0], notes: [] };
  }
  return undefined;
}
