import { createReadStream, createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import type { TableIndex } from "./table-index";

/** Copies one sheet's Parquet file out of an index that has several. */
export function extractSheet(indexPath: string, { ends }: TableIndex, sheet: number, outputPath: string) {
  const range = { start: ends[sheet - 1] ?? 0, end: (ends[sheet] ?? 0) - 1 };
  return pipeline(createReadStream(indexPath, range), createWriteStream(outputPath));
}
