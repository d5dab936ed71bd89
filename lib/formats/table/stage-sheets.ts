import { closeSync, openSync, writeFileSync } from "node:fs";
import path from "node:path";
import { hasFormat } from "@/lib/contract/format-of";
import { AppError } from "@/lib/errors";
import type { TextFile } from "../text/text-chunks";
import { cellText } from "./cells";
import { isDecoded, readSheets } from "./read-sheets";
import { MAX_READ_COLUMNS, type SheetFacts, TOO_WIDE, tableLimits, tooLarge } from "./sheet-sink";
import { encodeCell } from "./stored-cells";

const BATCH_CHARACTERS = 2 ** 20;

/** Stands for a cell that is not there, so that an empty one stays an empty text. */
export const NO_CELL = "\x1f";

/** `csvPath` has a line a row: whether it is hidden, then each cell's text and, with `hasValues`, its exact value. */
export type StagedSheet = SheetFacts & {
  csvPath: string;
  rows: number;
  columns: number;
  /** One past the last column that holds anything. */
  filledColumns: number;
  longestLine: number;
  hasValues?: true;
};

const quote = (text: string | null) => (text === null ? NO_CELL : `"${text.replaceAll('"', '""')}"`);

/** Writes each sheet of a file into `folder`, in one strict dialect of CSV that DuckDB then loads. */
export async function stageSheets(file: TextFile, folder: string): Promise<StagedSheet[]> {
  const hasValues = !isDecoded(file) || hasFormat(file, "json") || undefined;
  const sheets: StagedSheet[] = [];
  const totals = { rows: 0, cells: 0 };
  const start = () => {
    const csvPath = path.join(folder, `${sheets.length}.csv`);
    return {
      output: openSync(csvPath, "w"),
      batch: "",
      csvPath,
      rows: 0,
      columns: 0,
      filledColumns: 0,
      longestLine: 0,
    };
  };
  let sheet = start();
  let isCut = false;
  try {
    await readSheets(file, {
      addRow(whole, isHidden = false) {
        if (whole.length > tableLimits.columns) throw tooLarge("columns");
        let row = whole;
        if (whole.length > MAX_READ_COLUMNS) {
          isCut ||= whole.findLastIndex(cellText) >= MAX_READ_COLUMNS;
          row = whole.slice(0, whole.slice(0, MAX_READ_COLUMNS).findLastIndex(cellText) + 1);
        }
        totals.cells += row.length;
        if (++totals.rows > tableLimits.rows) throw tooLarge("rows");
        if (totals.cells > tableLimits.cells) throw tooLarge("cells");
        let line = String(isHidden);
        for (const cell of row) {
          const [text, exact] = encodeCell(cell);
          line += hasValues ? `,${quote(text)},${quote(exact)}` : `,${quote(text)}`;
        }
        sheet.rows++;
        sheet.columns = Math.max(sheet.columns, row.length);
        sheet.longestLine = Math.max(sheet.longestLine, line.length);
        if (row.length > sheet.filledColumns) {
          sheet.filledColumns = Math.max(sheet.filledColumns, row.findLastIndex(cellText) + 1);
        }
        sheet.batch += `${line}\n`;
        if (sheet.batch.length < BATCH_CHARACTERS) return;
        writeFileSync(sheet.output, sheet.batch);
        sheet.batch = "";
      },
      endSheet(facts) {
        const { output, batch, ...size } = sheet;
        // Short rows are filled up, so a stray cell far to the right makes every row that long.
        if (size.rows * size.columns > tableLimits.cells) throw tooLarge("cells");
        const notes = isCut ? [TOO_WIDE, ...facts.notes] : facts.notes;
        const fields = facts.fields?.slice(0, MAX_READ_COLUMNS);
        isCut = false;
        if (sheets.push({ ...facts, ...size, notes, fields, hasValues }) > tableLimits.sheets) throw tooLarge("sheets");
        writeFileSync(output, batch);
        sheet = start();
        closeSync(output);
      },
    });
  } finally {
    closeSync(sheet.output);
  }
  if (sheets.length === 0) throw new AppError("unreadable_file", "This workbook has no sheets.");
  return sheets;
}
