import type { Column, Sheet, SheetLayout, SheetRow } from "@/lib/contract/table";
import type { Database } from "../sql/database";
import { LOST } from "../text/text-chunks";
import { firstText, shorten } from "./cells";
import { type ColumnFacts, describeColumns, toStatistics } from "./describe-columns";
import { findTotals } from "./find-totals";
import { isAmong, readRows } from "./stored-cells";

const MAX_NOTES = 20;
const MAX_NAMED = 5;
/** 1954 to 2119, counted in days as spreadsheets do. */
const DAY_NUMBERS = { min: 20_000, max: 80_000 };

const quoted = (text: string) => `"${shorten(text, 40)}"`;
const listOf = (items: string[]) =>
  items.slice(0, MAX_NAMED).join(", ") + (items.length > MAX_NAMED ? ` and ${items.length - MAX_NAMED} more` : "");
const rowsNamed = (rows: SheetRow[]) =>
  `${rows.length > 1 ? "Rows" : "Row"} ${listOf(rows.map(({ offset, cells }) => `${offset + 1} (${quoted(firstText(cells))})`))}`;

/** Totals at the end join the footer, and the others are listed. */
async function withoutTotals(database: Database, layout: SheetLayout, sample: SheetRow[]): Promise<SheetLayout> {
  const { total, maybe, isCut } = await findTotals(database, layout, sample);
  const isKept = `NOT blank AND line < ${layout.dataEnd} AND NOT (${isAmong(total.map(({ offset }) => offset))})`;
  const [last] = total.length > 0 ? await readRows(database, layout, `WHERE ${isKept} ORDER BY line DESC LIMIT 1`) : [];
  const dataEnd = last ? Math.max(layout.dataStart, last.offset + 1) : layout.dataEnd;
  const inner = total.filter(({ offset }) => offset < dataEnd);
  const [footer] =
    dataEnd < layout.rows ? await readRows(database, layout, `WHERE line >= ${dataEnd} AND NOT blank LIMIT 1`) : [];
  const notes = [
    footer &&
      `The rows from ${quoted(firstText(footer.cells))} to the end are totals or notes, and are left out of the statistics and of queries.`,
    inner.length > 0 && `${rowsNamed(inner)}: a total of other rows, and so left out of the statistics and of queries.`,
    isCut &&
      inner.length > 0 &&
      "This sheet has too many subtotals to find them all. Later ones are counted, so filter them out before adding up.",
    maybe.length > 0 &&
      `${rowsNamed(maybe)} may be a total of other rows, and is counted. If so, filter it out before adding up.`,
  ].filter((note) => typeof note === "string");
  return { ...layout, dataEnd, totalRows: inner.map(({ offset }) => offset), notes: [...layout.notes, ...notes] };
}

function noteOn({ name, type, range, unreadable, firstUnreadable, sumsByUnit }: ColumnFacts): string | [] {
  if (sumsByUnit) {
    const units = sumsByUnit.map(({ unit }) => unit || "none").join(", ");
    return `"${name}" has amounts in several units (${units}), so it is text, with a sum for each unit and none across them.`;
  }
  if (firstUnreadable) {
    const cells = unreadable === 1 ? "1 cell is" : `${unreadable} cells are`;
    return `In "${name}", ${cells} not read as a ${type} and left out of the statistics, starting with "${firstUnreadable[1]}" in row ${firstUnreadable[0] + 1}.`;
  }
  const isDayNumbers =
    type === "number" && Number(range?.min) > DAY_NUMBERS.min && Number(range?.max) < DAY_NUMBERS.max;
  if (!isDayNumbers || !/^dat(e|um)$|[ _]date$/i.test(name)) return [];
  return `"${name}" holds numbers such as ${range?.min}, which may be a spreadsheet's day numbers. Format them as dates and save the file again to have them read as dates.`;
}

function sqlTypeOf(field: Column, { isWhole }: Partial<ColumnFacts> = {}): string {
  if (field.type === "text") return "VARCHAR";
  if (field.type === "date") return isWhole ? "DATE" : "TIMESTAMP";
  return isWhole ? "BIGINT" : "DOUBLE";
}

/** Completes the layout of the sheet in `cells`, with its totals and its statistics. Without a sample it has no totals. */
export async function describeSheet(database: Database, found: SheetLayout, sample: SheetRow[]): Promise<Sheet> {
  const layout = await withoutTotals(database, found, sample);
  const { dataRows, hiddenRows, columns } = await describeColumns(database, layout);
  const fields = layout.fields.map((field, at) => ({ sqlType: sqlTypeOf(field, columns[at]), ...field }));
  const damaged = columns.filter(({ name, damaged }) => layout.isLossy && (damaged || name.includes(LOST)));
  const hiddenColumns = fields.filter(({ hidden }, at) => hidden && columns[at]?.count);
  const names = (some: { name: string }[]) => listOf(some.map(({ name }) => quoted(name)));
  const first = [
    damaged.length > 0 &&
      `${names(damaged)} lost characters, because the file is in another encoding. Such values are not compared, added up or copied until it is chosen.`,
    layout.hidden && "This sheet is hidden in the workbook.",
    hiddenRows > 0 &&
      `${hiddenRows === 1 ? "1 row is" : `${hiddenRows} rows are`} hidden in the workbook. Sums and other statistics include hidden rows.`,
    hiddenColumns.length > 0 &&
      `Hidden in the workbook: the ${hiddenColumns.length > 1 ? "columns" : "column"} ${names(hiddenColumns)}.`,
  ].filter((note) => typeof note === "string");
  const notes = [...first, ...layout.notes, ...columns.flatMap(noteOn)];
  if (notes.length > MAX_NOTES)
    notes.splice(MAX_NOTES, Infinity, `There are ${notes.length - MAX_NOTES} more notes like these.`);
  return { ...layout, fields, dataRows, hiddenRows, statistics: columns.map(toStatistics), notes };
}
