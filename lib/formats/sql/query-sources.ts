import { AppError } from "@/lib/errors";
import { rowFilter } from "../table/row-filter";
import { failingIfDamaged, sqlColumns } from "../table/sql-columns";
import { isData, parquetSql } from "../table/stored-cells";
import { type Database, selectRows } from "./database";
import type { QuerySource } from "./run-query";
import { quoteName } from "./sql-text";

const MAX_LISTED_COLUMNS = 120;

export type Listed = { name: string; columns: { name: string; type: string }[] };

async function columnsOf(database: Database, { parquetPath, sheet, isLossy }: QuerySource) {
  if (sheet) return sqlColumns(sheet);
  return (await selectRows<[string, string]>(database, `DESCRIBE FROM ${parquetSql(parquetPath)}`)).map(
    ([name, type]) => {
      const value = quoteName(name);
      return { name, type, value: isLossy && type === "VARCHAR" ? failingIfDamaged(name, value, value) : value };
    },
  );
}

/** Makes the source a view, and gives its columns. */
export async function addSource(database: Database, source: QuerySource): Promise<Listed> {
  const { as, parquetPath, sheet, filter = {} } = source;
  const columns = await columnsOf(database, source);
  if (columns.length === 0) throw new AppError("invalid_request", `The source "${as}" is an empty table.`);
  // Named in the heading, so that no column of the file can be taken for one of the index.
  await database.run(`CREATE VIEW ${quoteName(as)} (${columns.map(({ name }) => quoteName(name))}) AS
    SELECT ${columns.map(({ value }) => value)} FROM ${parquetSql(parquetPath)}
    ${sheet ? `WHERE ${isData(sheet)} AND ${rowFilter(sheet, filter)}` : ""}`);
  return { name: as, columns };
}

export function describeSources(listed: Listed[]): string {
  const room = Math.ceil(MAX_LISTED_COLUMNS / listed.length);
  const tables = listed.map(({ name, columns }) => {
    const shown = columns.slice(0, room).map((column) => `${quoteName(column.name)} ${column.type.slice(0, 100)}`);
    return `${quoteName(name)} (${shown.join(", ")}${columns.length > room ? `, and ${columns.length - room} more` : ""})`;
  });
  return listed.length > 0 ? `The tables are ${tables.join("; ")}.` : "No `sources` were given.";
}
