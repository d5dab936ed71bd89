import type { ColumnFormat, SheetCell } from "@/lib/contract/table";
import { amountOf, cellText, isBlankRow, isMissing, mostFrequent, numericValue } from "./cells";
import { labelsOf, nameColumns } from "./name-columns";
import type { Merge } from "./sheet-sink";

/** Settings above a header can look like data for a row or two, but rarely for longer. */
const DATA_RUN = 3;
const UNIT =
  /^([([].*[)\]]|[-%1]|units?|°.?|deg ?[cf]?|[µμumcdkMGn]?(m|g|s|l|L|N|Pa|J|W|Wh|V|A|K|Hz|mol|bar)[23²³]?([/·*].{1,8})?|sec|min|hr?|days?|rad|rpm|psi|ft|in|lbs?|ppm|pcs|EUR|USD|GBP|\p{Sc})$/u;
const YEAR = /^(19|20)\d\d$/;

export type Header = { headerRow: number | null; dataStart: number; names: string[] };

type TypedColumn = { index: number; format: ColumnFormat };

export function typedColumns(formats: ColumnFormat[]): TypedColumn[] {
  return formats
    .map((format, index) => ({ index, format }))
    .filter(({ format }) => format.type !== "text" || format.amounts);
}

function holdsValue(row: SheetCell[], { index, format }: TypedColumn): boolean {
  const amounts = format.type === "text" ? format.amounts : undefined;
  return (amounts ? amountOf(row[index], amounts.decimalMark) : numericValue(row[index], format)) !== undefined;
}

/** How many of a row's number and date columns hold a value, and how many hold words. */
export function tally(row: SheetCell[], typed: TypedColumn[]): { values: number; words: number } {
  const filled = typed.filter(({ index }) => !isMissing(row[index]));
  const values = filled.filter((column) => holdsValue(row, column)).length;
  return { values, words: filled.length - values };
}

/**
 * Finds the header among the `top` rows of a sheet: under any title or settings, and above the first run of data.
 * `body` is a sample of the sheet's rows, and `formats` is what its columns hold.
 */
export function findHeader(top: SheetCell[][], body: SheetCell[][], formats: ColumnFormat[], merges: Merge[]): Header {
  const typed = typedColumns(formats);
  const used = formats
    .map((_, index) => index)
    .filter((index) => body.filter((row) => cellText(row[index])).length > body.length * 0.3);
  const spansTable = (row: SheetCell[]) => {
    const filled = used.filter((index) => cellText(row[index]));
    const reach = used.indexOf(filled.at(-1) ?? -1) + 1;
    return filled.length >= used.length / 2 && reach >= used.length * 0.75;
  };
  const isData = (row: SheetCell[]) => {
    const { values, words } = tally(row, typed);
    return values > 0 && words === 0;
  };
  const isLabels = (row: SheetCell[]) => {
    const { values, words } = tally(row, typed);
    return typed.length === 0 || words > values;
  };

  const lines = top.map((row, offset) => ({ row, offset })).filter(({ row }) => !isBlankRow(row));
  const wide = lines.filter(({ row }) => spansTable(row));
  const firstData = wide.findIndex((_, at) => wide.slice(at, at + DATA_RUN).every(({ row }) => isData(row)));
  const above = firstData < 0 ? wide : wide.slice(0, firstData);
  const labelled = above.filter(({ row }) => isLabels(row));
  // `pending, pending` under a full row of distinct names is an untidy first row of data.
  const isDistinct = (row: SheetCell[]) =>
    new Set(used.map((index) => cellText(row[index]))).add("").size > used.length;
  const repeats = (row: SheetCell[]) =>
    mostFrequent(typed.map(({ index }) => cellText(row[index])).filter(Boolean)).count > 1;
  const isUntidyData = (offset: number): boolean => {
    const before = labelled.find((line) => line.offset === offset - 1);
    return !!before && repeats(top[offset] ?? []) && (isDistinct(before.row) || isUntidyData(before.offset));
  };
  const candidates = labelled.filter(({ row, offset }, at) => at === 0 || !(isUnits(row) || isUntidyData(offset)));

  // Words in several typed columns at once are labels. Words in only one may be an untidy value under the header.
  const certain = candidates.findLast(({ row }) => firstData >= 0 && tally(row, typed).words >= 2);
  const likely = candidates.find(({ row }) => !/^#.|:$/.test(cellText(row[0]))) ?? candidates.at(-1);
  const first = wide[0] ?? lines[0];
  // A header that leaves its last columns unnamed does not span the table.
  const short = lines
    .filter(({ offset }) => offset < (first?.offset ?? 0))
    .slice(-1)
    .find(({ row }) => tally(row, typed).words >= Math.max(2, typed.length / 2));

  // Years look like data. They are the header unless the row above names each column by itself.
  const rowsBelow = (offset: number) => top.slice(offset + 1, offset + 21).filter((row) => !isBlankRow(row));
  const isYearsAt = (offset: number) =>
    isYears(top[offset] ?? [], rowsBelow(offset), typed) || isNumbered(top[offset] ?? []);
  const years = wide.find(({ row }) => tally(row, typed).values > 0);
  const isGroups = (row: SheetCell[]) =>
    new Set(used.slice(1).map((index) => cellText(row[index]))).add("").size < used.length;
  const named = certain ?? likely ?? short;
  const yearsLead =
    years && isYearsAt(years.offset) && (!named || (named.offset < years.offset && isGroups(named.row)));
  const found = yearsLead ? years : (named ?? (first && !isData(first.row) ? first : undefined));
  if (!found) return { headerRow: null, dataStart: first?.offset ?? 0, names: nameColumns(formats.length, []) };

  // A label that is merged downwards, or over several labels below it, makes the next row part of the header.
  const goesOn = (offset: number, next = top[offset + 1] ?? []) =>
    !isBlankRow(next) &&
    (isLabels(next) || isYearsAt(offset + 1)) &&
    merges.some(
      ({ top, bottom, left, right }) =>
        top <= offset &&
        (bottom > offset ||
          (top === offset && typed.length > 0 && next.slice(left, right + 1).filter(cellText).length > 1)),
    );
  let headerRow = found.offset;
  while (goesOn(headerRow)) headerRow++;

  const next = top[headerRow + 1] ?? [];
  const units = typed.length > 0 && !isBlankRow(next) && isLabels(next) && isUnits(next) ? next : undefined;
  return {
    headerRow,
    dataStart: headerRow + (units ? 2 : 1),
    names: nameColumns(formats.length, labelsOf(top, headerRow, merges, used[0] ?? 0), units),
  };
}

function isUnits(row: SheetCell[]): boolean {
  const texts = row.map(cellText).filter(Boolean);
  return texts.filter((text) => UNIT.test(text)).length > texts.length / 2;
}

/** A row such as `Region, 2024, 2023`, above values that are no years. */
function isYears(row: SheetCell[], below: SheetCell[][], typed: TypedColumn[]): boolean {
  const filled = typed.filter((column) => holdsValue(row, column));
  const holdsYear = (cells: SheetCell[]) => (column: TypedColumn) => YEAR.test(cellText(cells[column.index]));
  const yearsBelow = below.flatMap((cells) => filled.filter(holdsYear(cells))).length;
  return filled.length > 0 && filled.every(holdsYear(row)) && yearsBelow * 2 < below.length * filled.length;
}

/** A header such as `Country, 2021, 2022, 2023`, or `0, 1, 2` as pandas writes it. */
function isNumbered(row: SheetCell[]): boolean {
  const numbers = row.map(cellText).filter((text) => /^\d+$/.test(text));
  const step = Number(numbers[1]) < Number(numbers[0]) ? -1 : 1;
  const counts = numbers.every((text, at) => Number(text) === Number(numbers[0]) + at * step);
  return counts && numbers.length >= 2 && numbers.length < row.length && /^(0|\d{4})$/.test(numbers[0] ?? "");
}
