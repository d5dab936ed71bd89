import type { Cell, Column, ColumnFormat, SheetLayout } from "@/lib/contract/table";
import { cellText, firstText, isBlankRow, isTotalRow, type Rows, sliceRows } from "./cells";
import { findHeader, tally, typedColumns } from "./find-header";
import { inferFormats } from "./infer-formats";

const HEADER_SEARCH_ROWS = 300;
const FOOTER_SEARCH_ROWS = 12;
const SAMPLED_CELLS = 50_000;
const SAMPLED_STRETCHES = 100;
const FOOTNOTE = /^([#*]|(source|notes?)\s*:|(generated|exported|printed) |\(\d+ rows?)/i;
const SHORT_HEADER =
  "The header has one cell fewer than the widest row. If the rows begin with row names, as R writes them, each name belongs to the next column: save the file again with row.names = FALSE.";

export type SheetRows = {
  name: string;
  rows: Rows;
  /** The longest row. */
  columns: number;
  /** One past the last column that holds anything. */
  filledColumns: number;
  /** Of a CSV. */
  separator?: string;
  notes: string[];
};

/** Finds where a sheet's data lies and what each column holds. Reads a sample of a large sheet, not all of it. */
export function layOutSheet({ name, rows, columns, filledColumns, separator, notes }: SheetRows): SheetLayout {
  const sample = (start: number, end: number) => sampleRows(rows, start, end, SAMPLED_CELLS / (filledColumns || 1));
  // A long preamble would outvote the data, so the first guess at the types leaves out the top of the sheet.
  const filled = sliceRows(rows, 0, 2 * HEADER_SEARCH_ROWS).flatMap((row, offset) => (isBlankRow(row) ? [] : offset));
  const body = sample(filled[Math.floor(filled.length / 2)] ?? 0, rows.length);
  const withoutFooter = body.filter((row) => !FOOTNOTE.test(firstText(row)) && !isTotalRow(row));
  const guessed = inferFormats(withoutFooter, filledColumns, separator).map(({ format }) => format);

  const { headerRow, dataStart, names } = findHeader(sliceRows(rows, 0, HEADER_SEARCH_ROWS), withoutFooter, guessed);
  const dataEnd = findDataEnd(rows, dataStart, guessed);
  const inferred = inferFormats(sample(dataStart, dataEnd), filledColumns, separator);
  const fields = inferred.map(({ format, doubt }, index): Column => {
    const name = names[index] ?? "";
    return format.type === "date" && doubt ? { type: "text", name } : { ...format, name };
  });

  const doubts = inferred.flatMap(({ doubt }, index) => (doubt ? `In "${names[index]}", ${doubt}` : []));
  if (separator && headerRow !== null && rows.at(headerRow)?.length === filledColumns - 1) doubts.push(SHORT_HEADER);
  const footer = sliceRows(rows, dataEnd, dataEnd + FOOTER_SEARCH_ROWS).find((row) => !isBlankRow(row));
  const footerNote = `The rows from "${firstText(footer ?? []).slice(0, 40)}" to the end are totals or notes, and are left out of the statistics.`;
  const allNotes = [...notes, ...doubts, ...(footer ? [footerNote] : [])];
  return { name, rows: rows.length, columns, headerRow, dataStart, dataEnd, fields, notes: allNotes };
}

/** All the rows when there are few; otherwise evenly spread stretches of them. */
function sampleRows(rows: Rows, start: number, end: number, wanted: number): Cell[][] {
  const stretches = Math.min(SAMPLED_STRETCHES, Math.ceil(wanted));
  const step = Math.ceil((end - start) / stretches);
  const length = Math.min(step, Math.ceil(wanted / stretches));
  const starts = Array.from({ length: stretches }, (_, index) => start + index * step);
  return starts
    .flatMap((from) => sliceRows(rows, from, Math.min(from + length, end)))
    .filter((row) => !isBlankRow(row));
}

function findDataEnd(rows: Rows, dataStart: number, formats: ColumnFormat[]): number {
  const typed = typedColumns(formats);
  const isFooter = (row: Cell[]) => {
    const { values, words } = tally(row, typed);
    if (isTotalRow(row)) return values > 0;
    const isFootnote = FOOTNOTE.test(firstText(row)) && (words > 0 || row.filter(cellText).length < formats.length / 2);
    return isBlankRow(row) || isFootnote || (values === 0 && words >= 2);
  };
  let end = rows.length;
  while (end > dataStart && isBlankRow(rows.at(end - 1) ?? [])) end--;
  const earliest = Math.max(dataStart + 1, end - FOOTER_SEARCH_ROWS);
  while (end > earliest && isFooter(rows.at(end - 1) ?? [])) end--;
  return end;
}
