import { readFile, stat } from "node:fs/promises";
import { hasFormat } from "@/lib/contract/format-of";
import type { Column } from "@/lib/contract/table";
import { AppError } from "@/lib/errors";
import type { TableFile } from "../table/read-sheets";
import { readTable, readTables, type Table } from "../table/read-table";
import { jsonToTable } from "./json-to-table";
import type { HistorySelector } from "./read-mesh-history";

const MAX_JSON_BYTES = 100 * 2 ** 20;

/** `sheet` is a workbook's sheet, or the key of a list in a JSON object. */
export type DataSource = { rows: unknown[] } | { file: TableFile; sheet?: string; history?: HistorySelector };

const isJson = (file: TableFile) => hasFormat(file, "json");

async function readJson({ path, fileName }: TableFile): Promise<unknown> {
  if ((await stat(path)).size > MAX_JSON_BYTES) {
    throw new AppError(
      "limit_exceeded",
      `"${fileName}" is larger than the limit of ${MAX_JSON_BYTES / 2 ** 20} MiB for JSON data.`,
    );
  }
  const text = new TextDecoder().decode(await readFile(path));
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new AppError("unreadable_file", `"${fileName}" is not valid JSON: ${(cause as Error).message}`, { cause });
  }
}

/** Inline rows, or one table of a CSV, XLSX, JSON or Exodus file. */
export async function readData(source: DataSource): Promise<Table> {
  if ("rows" in source) return jsonToTable(source.rows, "");
  const { file, sheet, history } = source;
  if (history) return (await import("./read-mesh-history")).readMeshHistory(file, history);
  if (!isJson(file)) return readTable({ ...file, sheet });
  return jsonToTable(await readJson(file), sheet ?? file.fileName.replace(/\.[^.]*$/, ""), sheet);
}

/** As `readData`, but a workbook gives all its filled sheets when none is named. */
export async function readAllData(source: DataSource): Promise<Table[]> {
  if ("rows" in source || source.sheet !== undefined || source.history || isJson(source.file))
    return [await readData(source)];
  return (await readTables(source.file)).filter((table) => table.columns.length > 0);
}

/** Reading takes a unit such as `$` or `kg` off each cell, so the name must carry it. */
export function columnLabel(column: Column) {
  const unit = column.type === "number" ? column.unit : undefined;
  return unit && !column.name.includes(unit) ? `${column.name} (${unit})` : column.name;
}
