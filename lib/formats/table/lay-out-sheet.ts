import type { Reading } from "@/lib/contract/reading";
import type { Column, ColumnFormat, SheetCell, SheetLayout, SheetRow } from "@/lib/contract/table";
import { type Database, selectRows } from "../sql/database";
import { cellText, firstText, isBlankRow } from "./cells";
import { findHeader, tally, typedColumns } from "./find-header";
import { describeChoice, inferFormats } from "./infer-formats";
import type { LoadedSheet } from "./load-cells";
import { readRows } from "./stored-cells";
import { isCalledTotal } from "./total-words";

const HEADER_SEARCH_ROWS = 300;
const FOOTER_SEARCH_ROWS = 12;
const SAMPLED_CELLS = 20_000;
const SAMPLED_STRETCHES = 100;
const MAX_TOP_CELLS = 200_000;
const FOOTNOTE = /^([#*]|(source|notes?)\s*:|(generated|exported|printed) |\(\d+ rows?)/i;
const SHORT_HEADER =
  "The header has one cell fewer than the widest row. If the rows begin with row names, as R writes them, each name belongs to the next column: save the file again with row.names = FALSE.";

/** The filled rows among the first and last ones, and in evenly spread stretches between. All of them when few. */
async function sampleRows(database: Database, sheet: LoadedSheet): Promise<SheetRow[]> {
  const extent = "SELECT coalesce(min(line), 0), coalesce(max(line), 0) FROM cells WHERE NOT blank";
  const [[first, last] = [0, 0]] = await selectRows<[number, number]>(database, extent);
  const width = sheet.columns || 1;
  const stretches = Math.min(SAMPLED_STRETCHES, Math.ceil(SAMPLED_CELLS / width));
  const step = Math.ceil((last + 1) / stretches);
  const top = first + Math.min(2 * HEADER_SEARCH_ROWS, Math.ceil(MAX_TOP_CELLS / width));
  const picked = `line < ${top} OR line >= ${last - FOOTER_SEARCH_ROWS} OR line % ${step} < ${Math.ceil(SAMPLED_CELLS / width / stretches)}`;
  const rows = await readRows(database, sheet, `WHERE NOT blank AND (${picked}) ORDER BY line`);
  return rows.filter(({ cells }) => !isBlankRow(cells));
}

/** Finds where a sheet's data lies and what each column holds, from a sample. Totals are found later. */
export async function layOutSheet(database: Database, sheet: LoadedSheet, reading: Reading = {}) {
  const { name = "", rows, columns, filledColumns, separator, hasValues } = sheet;
  const common = { name, rows, columns, hasValues, hidden: sheet.hidden || undefined, totalRows: [] };
  if (sheet.fields) {
    const given = { headerRow: 0, dataStart: 1, dataEnd: rows, fields: sheet.fields, choices: [], notes: sheet.notes };
    return { layout: { ...common, ...given } satisfies SheetLayout, sample: [] };
  }

  const lines = await sampleRows(database, sheet);
  const hints = { ...reading, separator };
  const isBody = ({ cells }: SheetRow) => !FOOTNOTE.test(firstText(cells)) && !isCalledTotal(cells);
  // A long preamble would outvote the data, so the first guess at the types leaves out the top of the sheet.
  const skipped = Math.floor(lines.filter(({ offset }) => offset < 2 * HEADER_SEARCH_ROWS).length / 2);
  const lower = lines.slice(skipped).filter(isBody);
  const body = lower
    .filter((_, at) => at % Math.ceil(lower.length / HEADER_SEARCH_ROWS) === 0)
    .map(({ cells }) => cells);
  const guessed = inferFormats(body, filledColumns, hints).map(({ format }) => format);

  const searched = (lines[0]?.offset ?? 0) + HEADER_SEARCH_ROWS;
  const top: SheetCell[][] = Array.from({ length: Math.min(rows, searched) }, () => []);
  for (const { offset, cells } of lines) if (offset < searched) top[offset] = cells;
  const merges = sheet.merges?.filter((merge) => merge.top < searched) ?? [];
  const { headerRow, dataStart, names } = findHeader(top, body, guessed, merges);
  const sample = withoutFooter(
    lines.filter(({ offset }) => offset >= dataStart),
    guessed,
  );
  const unworded = sample.filter(({ cells }) => !isCalledTotal(cells));
  const inferred = inferFormats(
    (unworded.length > 0 ? unworded : sample).map(({ cells }) => cells),
    filledColumns,
    hints,
  );

  const hiddenColumns = new Set(sheet.hiddenColumns);
  const fields = inferred.map(({ format, choice }, at): Column => {
    const settled = choice && !choice.chosen ? { type: "text" as const } : format;
    return { ...settled, name: names[at] ?? "", ...(hiddenColumns.has(at) && { hidden: true }) };
  });
  const choices = inferred.flatMap(({ choice }, at) => (choice ? { column: names[at] ?? "", ...choice } : []));
  const notes = [...sheet.notes, ...choices.filter(({ setting }) => !reading[setting]).map(describeChoice)];
  if (separator && headerRow !== null && top[headerRow]?.length === filledColumns - 1) notes.push(SHORT_HEADER);
  const dataEnd = (sample.at(-1)?.offset ?? dataStart - 1) + 1;
  const layout: SheetLayout = { ...common, headerRow, dataStart, dataEnd, fields, choices, notes };
  return { layout, sample };
}

function withoutFooter(lines: SheetRow[], formats: ColumnFormat[]): SheetRow[] {
  const typed = typedColumns(formats);
  const isFooter = (row: SheetCell[]) => {
    const { values, words } = tally(row, typed);
    const isFootnote = FOOTNOTE.test(firstText(row)) && (words > 0 || row.filter(cellText).length < formats.length / 2);
    return isFootnote || (values === 0 && (words >= 2 || (typed.length > 0 && isCalledTotal(row))));
  };
  let end = lines.length;
  const earliest = Math.max(1, end - FOOTER_SEARCH_ROWS);
  while (end > earliest && isFooter(lines[end - 1]?.cells ?? [])) end--;
  return lines.slice(0, end);
}
