import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { hasFormat } from "@/lib/contract/format-of";
import { readJsonSheets } from "../data/read-json-sheets";
import type { TextFile } from "../text/text-chunks";
import { readCsv } from "./read-csv";
import type { SheetSink } from "./sheet-sink";

const COMPOUND_FILE = "\xd0\xcf\x11\xe0";
/** Excel 2 to 4 wrote their records without a container. */
const BARE_RECORDS = /^\t[\0\cB\cD\cH].\0/s;

/** Whether its reader decodes text, and so can lose characters. */
export const isDecoded = (file: TextFile) => !hasFormat(file, "workbook", "xls", "ods", "parquet");

/** Streams the sheets of a workbook, or the lists of a JSON file. Anything else is read as delimited text. */
export async function readSheets(file: TextFile, sink: SheetSink): Promise<void> {
  if (hasFormat(file, "json")) return readJsonSheets(file, sink);
  if (isDecoded(file)) return readCsv(file, sink);
  if (hasFormat(file, "ods")) return (await import("./read-ods")).readOds(file.path, sink);

  // Programs save all kinds of tables as .xls, and Excel opens them all.
  const start = (await buffer(createReadStream(file.path, { end: 255 }))).toString("latin1");
  const isXls = hasFormat(file, "xls");
  if (start.startsWith(COMPOUND_FILE) || (isXls && (BARE_RECORDS.test(start) || /^\W*</.test(start)))) {
    return (await import("./read-xls")).readXls(file.path, sink);
  }
  if (isXls && !start.startsWith("PK")) return readCsv(file, sink);
  return (await import("./read-xlsx")).readXlsx(file.path, sink);
}
