import type { Cell, ColumnFormat } from "@/lib/contract/table";
import { cellText, columnLetters, isBlankRow, isMissing, mostFrequent, numericValue } from "./cells";

/** Settings above a header can look like data for a row or two, but rarely for longer. */
const DATA_RUN = 3;
const UNIT =
  /^([([].*[)\]]|[-%1]|units?|°.?|deg ?[cf]?|[µμumcdkMGn]?(m|g|s|l|L|N|Pa|J|W|Wh|V|A|K|Hz|mol|bar)[23²³]?([/·*].{1,8})?|sec|min|hr?|days?|rad|rpm|psi|ft|in|lbs?|ppm|pcs|EUR|USD|GBP|\p{Sc})$/u;

export type Header = { headerRow: number | null; dataStart: number; names: string[] };

type TypedColumn = { index: number; format: ColumnFormat };

export function typedColumns(formats: ColumnFormat[]): TypedColumn[] {
  return formats.map((format, index) => ({ index, format })).filter(({ format }) => format.type !== "text");
}

/** How many of a row's number and date columns hold a value, and how many hold words. */
export function tally(row: Cell[], typed: TypedColumn[]): { values: number; words: number } {
  const filled = typed.filter(({ index }) => !isMissing(row[index]));
  const values = filled.filter(({ index, format }) => numericValue(row[index], format) !== undefined).length;
  return { values, words: filled.length - values };
}

/**
 * Finds the header among the `top` rows of a sheet: under any title or settings, and above the first run of data.
 * `body` is a sample of the sheet's rows, and `formats` is what its columns hold.
 */
export function findHeader(top: Cell[][], body: Cell[][], formats: ColumnFormat[]): Header {
  const typed = typedColumns(formats);
  const used = formats
    .map((_, index) => index)
    .filter((index) => body.filter((row) => cellText(row[index])).length > body.length * 0.3);
  const spansTable = (row: Cell[]) => {
    const filled = used.filter((index) => cellText(row[index]));
    const reach = used.indexOf(filled.at(-1) ?? -1) + 1;
    return filled.length >= used.length / 2 && reach >= used.length * 0.75;
  };
  const isData = (row: Cell[]) => {
    const { values, words } = tally(row, typed);
    return values > 0 && words === 0;
  };
  const isLabels = (row: Cell[]) => {
    const { values, words } = tally(row, typed);
    return typed.length === 0 || words > values;
  };

  const lines = top.map((row, offset) => ({ row, offset })).filter(({ row }) => !isBlankRow(row));
  const wide = lines.filter(({ row }) => spansTable(row));
  const firstData = wide.findIndex((_, at) => wide.slice(at, at + DATA_RUN).every(({ row }) => isData(row)));
  const above = firstData < 0 ? wide : wide.slice(0, firstData);
  const labelled = above.filter(({ row }) => isLabels(row));
  // `pending, pending` under a full row of distinct names is an untidy first row of data.
  const isDistinct = (row: Cell[]) => new Set(used.map((index) => cellText(row[index]))).add("").size > used.length;
  const repeats = (row: Cell[]) =>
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
  const header =
    certain ?? likely ?? short ?? (first && (!isData(first.row) || isNumbered(first.row)) ? first : undefined);
  if (!header) return { headerRow: null, dataStart: first?.offset ?? 0, names: nameColumns(formats.length, []) };

  const next = top[header.offset + 1] ?? [];
  const units = typed.length > 0 && !isBlankRow(next) && isLabels(next) && isUnits(next) ? next : undefined;
  return {
    headerRow: header.offset,
    dataStart: header.offset + (units ? 2 : 1),
    names: nameColumns(formats.length, withGroups(header.row, header.offset > 0 ? top[header.offset - 1] : []), units),
  };
}

function isUnits(row: Cell[]): boolean {
  const texts = row.map(cellText).filter(Boolean);
  return texts.filter((text) => UNIT.test(text)).length > texts.length / 2;
}

/** A header such as `Country, 2021, 2022, 2023`. */
function isNumbered(row: Cell[]): boolean {
  const numbers = row.map(cellText).filter((text) => /^\d+$/.test(text));
  const countsUp = numbers.every((text, at) => Number(text) === Number(numbers[0]) + at);
  return countsUp && numbers.length >= 2 && numbers.length < row.length && /^(0|\d{4})$/.test(numbers[0] ?? "");
}

/** Where labels repeat, the row above groups them: `Inlet` over `min, max`, then `Outlet` over `min, max`. */
function withGroups(header: Cell[], above: Cell[] = []): string[] {
  const labels = header.map(cellText);
  const groups = above.map(cellText);
  const filled = labels.filter(Boolean);
  if (new Set(filled).size === filled.length || groups.filter(Boolean).length < 2) return labels;
  return labels.map((label, index) => `${groups.slice(0, index + 1).findLast(Boolean) ?? ""} ${label}`.trim());
}

/** Names are never empty and never repeat. */
function nameColumns(width: number, labels: string[], units: Cell[] = []): string[] {
  const taken = new Set<string>();
  return Array.from({ length: width }, (_, index) => {
    const label = labels[index]?.replace(/\s+/g, " ").slice(0, 200) || columnLetters(index);
    const unit = cellText(units[index]).replace(/^[([]|[)\]]$|^-$/g, "");
    const full = unit ? `${label} (${unit.slice(0, 20)})` : label;
    const name = taken.has(full) ? `${full} (${columnLetters(index)})` : full;
    taken.add(name);
    return name;
  });
}
