import type { Cell, ColumnFormat } from "@/lib/contract/table";
import { cellText, isMissing, mostFrequent } from "./cells";
import { parseDate } from "./parse-date";
import { type DecimalMark, possibleMarks, splitNumber, type WrittenNumber } from "./parse-number";

/** A column has a type when more than this share of its values do. */
const MAJORITY = 0.6;
/** Postal codes and account numbers: as numbers they would lose digits. */
const IDENTIFIER = /^(0\d{2,}|9\d{15}|\d{17,})$/;

/** `doubt` says what the cells leave open. A date column with a doubt must not be read as dates. */
export type InferredFormat = { format: ColumnFormat; doubt?: string };

/** The format of each of `width` columns, from a sample of rows. */
export function inferFormats(sample: Cell[][], width: number, separator?: string): InferredFormat[] {
  const columns = Array.from({ length: width }, (_, index) => {
    const cells = sample.map((row) => row[index] ?? null).filter((cell) => !isMissing(cell));
    const texts = cells.filter((cell) => typeof cell === "string").map(cellText);
    const numbers = texts.flatMap((text) => splitNumber(text) ?? []).filter((number) => possibleMarks(number).length);
    const { value: unit, count } = mostFrequent(numbers.map((number) => number.unit));
    const numberCount = count + cells.filter((cell) => typeof cell === "number").length;
    const isNumeric = numberCount > cells.length * MAJORITY && !texts.some((text) => IDENTIFIER.test(text));
    return { size: cells.length, texts, numbers, unit, isNumeric, mark: isNumeric ? provenMark(numbers) : undefined };
  });
  const sheetMark = mostFrequent(columns.flatMap(({ mark }) => mark ?? [])).value;

  return columns.map(({ size, texts, numbers, unit, isNumeric, mark = sheetMark }) => {
    if (!isNumeric) return inferDate(texts, size) ?? { format: { type: "text" } };
    const format = { type: "number", decimalMark: mark ?? ".", ...(unit && { unit }) } as const;
    // A point is a decimal point unless the file's separator suggests a locale that groups with it.
    const open = mark ? undefined : numbers.find(({ digits }) => (separator === ";" ? /[.,]/ : /,/).test(digits));
    if (!open) return { format };
    const doubt = `${open.digits} could have a decimal mark or a thousands separator, and was read as ${open.digits.replace(",", "")}. Save the numbers without thousands separators and with a decimal point to be sure.`;
    return { format, doubt };
  });
}

function provenMark(numbers: WrittenNumber[]): DecimalMark | undefined {
  const proofs = numbers.map(possibleMarks).filter((marks) => marks.length === 1);
  return mostFrequent(proofs.flat()).value;
}

function inferDate(texts: string[], size: number): InferredFormat | undefined {
  const readings = texts.map((text) => ({ text, monthFirst: parseDate(text, false), dayFirst: parseDate(text, true) }));
  const monthFirstCount = readings.filter(({ monthFirst }) => monthFirst !== undefined).length;
  const dayFirstCount = readings.filter(({ dayFirst }) => dayFirst !== undefined).length;
  if (Math.max(monthFirstCount, dayFirstCount) <= size * MAJORITY) return undefined;

  const format = { type: "date", dayFirst: dayFirstCount > monthFirstCount } as const;
  const open = readings.find(({ monthFirst, dayFirst }) => monthFirst !== dayFirst);
  if (!open || dayFirstCount !== monthFirstCount) return { format };
  const doubt = `${open.text} could have the day or the month first, so the column is treated as text. Save the dates as YYYY-MM-DD to have them read.`;
  return { format, doubt };
}
