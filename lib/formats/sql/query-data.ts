import { createReadStream, createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { isDateType, isNumberType, type QueryResult } from "@/lib/contract/table";
import { escapeText, HARMLESS, RUNNABLE } from "../spreadsheet/csv-text";
import { lostCharacters } from "../table/find-sheet";
import { LOST } from "../text/text-chunks";
import type { Database } from "./database";
import { isLossy, type PageSize, readFirstPage, readWhole } from "./read-result";
import { type Outcome, type Query, runQuery } from "./run-query";
import { quoteName, quoteText } from "./sql-text";

export type Saving = { format: "csv" | "xlsx" | "parquet"; path: string; color?: string | null };

/** As `generate_spreadsheet` writes it, but streamed, so that it can be as long as a table. */
async function saveCsv(database: Database, { columns }: Outcome, copyPath: string, path: string) {
  const escaped = columns.map(({ name, type }, at) => {
    const text = `#${at + 1}::VARCHAR`;
    const isRunnable = `regexp_matches(${text}, ${quoteText(RUNNABLE.source)}) AND NOT regexp_matches(${text}, ${quoteText(HARMLESS.source)})`;
    const value =
      !isNumberType(type) && !isDateType(type)
        ? `CASE WHEN ${isRunnable} THEN '''' || ${text} ELSE ${text} END`
        : `#${at + 1}`;
    return `${value} AS ${quoteName(escapeText(name))}`;
  });
  const options = String.raw`FORMAT csv, NEW_LINE '\r\n', COMPRESSION 'none', USE_TMP_FILE false`;
  await database.run(`COPY (SELECT ${escaped} FROM output.result) TO ${quoteText(copyPath)} (${options})`);
  async function* withMark() {
    yield "\ufeff";
    yield* createReadStream(copyPath);
  }
  await pipeline(withMark, createWriteStream(path));
}

/** The first page of a query's result. With `save`, all of it is also written to a file. */
export function queryData({ page, save, ...given }: Query & { page: PageSize; save?: Saving }): Promise<QueryResult> {
  const query = { ...given, outputPath: save && (save.format === "csv" ? `${save.path}.rows` : save.path) };
  return runQuery(query, async (database, outcome) => {
    const damaged = save && isLossy(query.sources) && outcome.columns.find(({ name }) => name.includes(LOST));
    if (damaged) throw lostCharacters(`The name "${damaged.name}"`);
    if (save?.format === "parquet") {
      await database.run(`COPY output.result TO ${quoteText(save.path)} (FORMAT parquet, USE_TMP_FILE false)`);
    } else if (save?.format === "csv") {
      await saveCsv(database, outcome, `${save.path}.rows`, save.path);
    } else if (save) {
      const { writeWorkbook } = await import("../spreadsheet/write-spreadsheet");
      await writeWorkbook([await readWhole(database, outcome, query)], save.path, save.color);
    }
    return readFirstPage(database, outcome, page);
  });
}
