import { type Column, exactValue, type SheetCell } from "@/lib/contract/table";
import { AppError } from "@/lib/errors";

export const tableLimits = { rows: 20_000_000, cells: 400_000_000, columns: 16_384, sheets: 500 };
/** DuckDB takes memory for each column of a statement, and a wider sheet would need more than it has. */
export const MAX_READ_COLUMNS = 2500;
export const TOO_WIDE = "Only the first 2,500 columns are read. Save the others as a table of their own.";
/** Every cell of a workbook can point at one long string, so its unpacked size does not bound this. */
const MAX_WORKBOOK_CHARACTERS = 400_000_000;

/** Offsets from 0, both ends included. */
export type Merge = { top: number; left: number; bottom: number; right: number };

/** What a reader knows of a sheet besides its cells. */
export type SheetFacts = {
  /** Missing for a file that is one table, which goes by the file's name. */
  name?: string;
  /** Of a CSV. */
  separator?: string;
  /** Where the file itself says what its columns are. The first row then holds their names. */
  fields?: Column[];
  hidden?: boolean;
  hiddenColumns?: number[];
  merges?: Merge[];
  notes: string[];
};

/** Takes a file's sheets from its reader, row by row. */
export type SheetSink = {
  addRow(row: SheetCell[], isHidden?: boolean): void;
  endSheet(sheet: SheetFacts): void;
  /** True lets a workbook be left unread from here on. */
  isDone?(): boolean;
};

export function tooLarge(what: keyof typeof tableLimits): AppError {
  const limit = tableLimits[what].toLocaleString("en");
  return new AppError(
    "limit_exceeded",
    `This table has more than the limit of ${limit} ${what}. Split it into smaller files.`,
  );
}

const COUNTED_ONCE =
  "A number in a cell that is merged over several rows stands in the first of them, and counts once.";

/**
 * Takes a workbook's rows by their offsets, in order. A cell that is merged downwards is repeated in each of its rows,
 * as a person reads it; but not an amount, which would then be added up several times.
 */
export function workbookSink(sink: SheetSink) {
  let characters = 0;
  let nextOffset = 0;
  let merges: Merge[] = [];
  let nextMerge = 0;
  let open: (Merge & { cell: SheetCell })[] = [];
  let hasMergedAmount = false;

  function applyMerges(offset: number, row: SheetCell[]) {
    for (let merge = merges[nextMerge]; merge && merge.top <= offset; merge = merges[++nextMerge]) {
      const cell = merge.top === offset ? (row[merge.left] ?? null) : null;
      const isKey = row.findIndex((other) => other !== null) === merge.left;
      const isAmount = typeof exactValue(cell) === "number" && !isKey && !/^(19|20)\d\d$/.test(String(cell));
      hasMergedAmount ||= isAmount && merge.bottom > merge.top;
      if (open.length < tableLimits.columns) open.push({ ...merge, cell: isAmount ? null : cell });
    }
    open = open.filter(({ bottom }) => bottom >= offset);
    // Some programs keep the values that a merge covers.
    for (const { top, left, right } of open) row.fill(null, top === offset ? left + 1 : left, right + 1);
    if (row.every((cell) => cell === null)) return;
    for (const { top, left, cell } of open) {
      if (top === offset || cell === null) continue;
      while (row.length < left) row.push(null);
      row[left] = cell;
    }
  }

  return {
    /** In the order of their top rows, before the first of those is added. */
    addMerge: (merge: Merge) => merges.push(merge),
    addRow(offset: number, row: SheetCell[], isHidden: boolean) {
      if (row.length === 0) return;
      if (merges.length > 0) applyMerges(offset, row);
      for (const cell of row) if (typeof cell === "string") characters += cell.length;
      if (characters > MAX_WORKBOOK_CHARACTERS) {
        const message =
          "This workbook holds more than the limit of 400 million characters. Split it into smaller files.";
        throw new AppError("limit_exceeded", message);
      }
      for (; nextOffset < offset; nextOffset++) sink.addRow([]);
      sink.addRow(row, isHidden);
      nextOffset++;
    },
    endSheet(facts: SheetFacts) {
      sink.endSheet({ ...facts, merges, notes: hasMergedAmount ? [...facts.notes, COUNTED_ONCE] : facts.notes });
      [nextOffset, merges, nextMerge, open, hasMergedAmount] = [0, [], 0, [], false];
    },
    isDone: () => sink.isDone?.() ?? false,
  };
}
export type WorkbookSink = ReturnType<typeof workbookSink>;

export const NOT_SHOWN = "This sheet has charts, pictures or comments, which are not shown or read.";
