import { createReadStream, createWriteStream } from "node:fs";
import { mkdtemp, rename, rm, stat } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { hasFormat } from "@/lib/contract/format-of";
import type { Sheet } from "@/lib/contract/table";
import { AppError } from "@/lib/errors";
import { type Database, withDatabase } from "../sql/database";
import { checkEncoding } from "../text/check-encoding";
import type { TextFile } from "../text/text-chunks";
import { describeSheet } from "./describe-sheet";
import { indexNative } from "./index-native";
import { layOutSheet } from "./lay-out-sheet";
import { type LoadedSheet, loadDirectly, loadStaged } from "./load-cells";
import { isDecoded } from "./read-sheets";
import { stageSheets } from "./stage-sheets";
import { viewCells } from "./stored-cells";
import { writeCells } from "./write-cells";

const MAX_FILE_BYTES = 4 * 2 ** 30;

/** An index is a Parquet file for each sheet, one after another. `ends` has the position where each one ends. */
export type TableIndex = { sheets: Sheet[]; ends: number[] };

async function* indexSheets(
  database: Database,
  file: TextFile,
  folder: string,
  sheetPath: string,
): AsyncGenerator<Sheet> {
  async function finish(sheet: LoadedSheet, isLossy?: true) {
    const { layout, sample } = await layOutSheet(database, sheet, file.reading);
    await writeCells(database, layout, sheetPath);
    await database.run("DROP TABLE loaded");
    await viewCells(database, sheetPath);
    return describeSheet(database, { ...layout, isLossy }, sample);
  }

  if (hasFormat(file, "parquet", "jsonLines")) {
    const layout = await indexNative(database, file, sheetPath);
    await viewCells(database, sheetPath);
    return yield describeSheet(database, layout, []);
  }
  const direct = isDecoded(file) && !hasFormat(file, "json") && (await loadDirectly(database, file));
  if (direct) return yield finish(direct);
  const sheets = await stageSheets(file, folder);
  const isLossy =
    isDecoded(file) || sheets[0]?.separator ? !(await checkEncoding({ ...file, maxBytes: Infinity })).isValid : false;
  for (const sheet of sheets) yield finish(await loadStaged(database, sheet), isLossy || undefined);
}

/** Reads a table file once and writes its index to `outputPath`. A file that is one table gives a sheet without a name. */
export async function indexTable({ outputPath, ...file }: TextFile & { outputPath: string }): Promise<TableIndex> {
  if ((await stat(file.path)).size > MAX_FILE_BYTES) {
    throw new AppError("limit_exceeded", "This table is larger than the limit of 4 GiB. Split it into smaller files.");
  }
  const folder = await mkdtemp(`${outputPath}-`);
  const sheetPath = path.join(folder, "sheet.parquet");
  const index: TableIndex = { sheets: [], ends: [] };
  try {
    await withDatabase({ spillFolder: path.join(folder, "spill") }, async (database) => {
      for await (const sheet of indexSheets(database, file, folder, sheetPath)) {
        if (index.sheets.push(sheet) === 1) await rename(sheetPath, outputPath);
        else await pipeline(createReadStream(sheetPath), createWriteStream(outputPath, { flags: "a" }));
        index.ends.push((await stat(outputPath)).size);
      }
    });
    return index;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
