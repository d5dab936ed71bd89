import type { Column } from "@/lib/contract/table";
import type { MeshFile } from "../mesh/open-mesh";
import type { Query } from "../sql/run-query";
import type { Table } from "../table/read-table";
import type { IndexedSheet } from "../table/stored-cells";
import { rowsToTable } from "./json-to-table";
import type { HistorySelector } from "./read-mesh-history";

export type DataSource = { rows: unknown[] } | IndexedSheet | Query | { file: MeshFile; history: HistorySelector };

/** Inline rows, a sheet, a query's result, or an Exodus file's variables through time. */
export async function readData(source: DataSource): Promise<Table> {
  if ("rows" in source) return rowsToTable(source.rows);
  if ("sql" in source) return (await import("../sql/read-result")).queryToTable(source);
  if ("sheet" in source) return (await import("../table/read-table")).readTable(source);
  return (await import("./read-mesh-history")).readMeshHistory(source.file, source.history);
}

/** Reading takes a unit such as `$` or `kg` off each cell, so the name must carry it. */
export function columnLabel(column: Column) {
  const unit = column.type === "number" ? column.unit : undefined;
  return unit && !column.name.includes(unit) ? `${column.name} (${unit})` : column.name;
}
