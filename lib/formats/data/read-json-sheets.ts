import { stat } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { AppError } from "@/lib/errors";
import { nameColumns } from "../table/name-columns";
import type { SheetSink } from "../table/sheet-sink";
import { type TextFile, textChunks } from "../text/text-chunks";
import { jsonToTables } from "./json-to-table";

const MAX_JSON_BYTES = 100 * 2 ** 20;

async function readJson(file: TextFile): Promise<unknown> {
  if ((await stat(file.path)).size > MAX_JSON_BYTES) {
    const message = `This file is larger than the limit of ${MAX_JSON_BYTES / 2 ** 20} MiB for JSON data. Save it as JSON Lines.`;
    throw new AppError("limit_exceeded", message);
  }
  const source = await text(textChunks(file));
  try {
    return JSON.parse(source);
  } catch (cause) {
    throw new AppError("unreadable_file", `This file is not valid JSON: ${(cause as Error).message}`, { cause });
  }
}

/** Each list of a JSON file as a sheet, named by its key. */
export async function readJsonSheets(file: TextFile, sink: SheetSink): Promise<void> {
  for (const { name, columns, rows } of jsonToTables(await readJson(file))) {
    const names = nameColumns(
      columns.length,
      columns.map((column) => column.name),
    );
    for (const row of [names, ...rows]) sink.addRow(row);
    sink.endSheet({ name, fields: columns.map((column, at) => ({ ...column, name: names[at] ?? "" })), notes: [] });
  }
}
