import { readFile, stat } from "node:fs/promises";
import { type CellObject, read, utils, type WorkBook } from "@e965/xlsx";
import type { SheetCell } from "@/lib/contract/table";
import { AppError } from "@/lib/errors";
import { type NumberStyle, styledNumber, styleOf } from "./number-styles";
import { type SheetSink, workbookSink } from "./sheet-sink";

/** The library holds the whole workbook in memory. */
const MAX_BYTES = 100 * 2 ** 20;

async function load(path: string): Promise<WorkBook> {
  if ((await stat(path)).size > MAX_BYTES) {
    throw new AppError("limit_exceeded", "This XLS file is larger than the limit of 100 MiB. Save it as XLSX.");
  }
  const bytes = await readFile(path);
  try {
    // `raw` leaves the text of a web page that was saved as .xls to our own reading of numbers and dates.
    return read(bytes, { dense: true, raw: true, cellNF: true, cellStyles: true, cellFormula: false, cellHTML: false });
  } catch (cause) {
    const message = /password/i.test(String(cause))
      ? "This workbook is protected by a password. Save a copy without one and upload that."
      : "This is not a readable Excel workbook: it is damaged, or another format with the wrong extension.";
    throw new AppError("unreadable_file", message, { cause });
  }
}

/** Excel 97 to 2003, and the XML and HTML that other programs save under that name. */
export async function readXls(path: string, sheetSink: SheetSink): Promise<void> {
  const { SheetNames, Sheets, Workbook } = await load(path);
  const is1904 = Boolean(Workbook?.WBProps?.date1904);
  const styles = new Map<string, NumberStyle>();
  const sink = workbookSink(sheetSink);

  function toCell(cell: CellObject | undefined): SheetCell {
    if (cell?.v === undefined || cell.v === "") return null;
    if (cell.t === "e") return utils.format_cell(cell);
    if (typeof cell.v !== "number") return typeof cell.v === "boolean" ? cell.v : String(cell.v);
    if (!Number.isFinite(cell.v)) return "#NUM!";
    const format = String(cell.z ?? "General");
    const style = styles.get(format) ?? styleOf(format);
    styles.set(format, style);
    return styledNumber(cell.v, style, is1904);
  }

  for (const [index, name] of SheetNames.entries()) {
    const sheet = Sheets[name] ?? {};
    const merges = (sheet["!merges"] ?? []).map(({ s, e }) => ({ top: s.r, left: s.c, bottom: e.r, right: e.c }));
    for (const merge of merges.sort((a, b) => a.top - b.top)) sink.addMerge(merge);
    const rows: CellObject[][] = sheet["!data"] ?? [];
    rows.forEach((given, offset) => {
      const row = Array.from(given ?? [], toCell);
      row.length = row.findLastIndex((cell) => cell !== null) + 1;
      sink.addRow(offset, row, Boolean(sheet["!rows"]?.[offset]?.hidden));
    });
    const hiddenColumns = (sheet["!cols"] ?? []).flatMap((column, at) => (column?.hidden ? at : []));
    sink.endSheet({ name, hidden: Boolean(Workbook?.Sheets?.[index]?.Hidden), hiddenColumns, notes: [] });
  }
}
