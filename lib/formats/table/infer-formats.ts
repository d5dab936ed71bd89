import type { Reading } from "@/lib/contract/reading";
import { type Choice, type ColumnFormat, exactValue, isStyled, type SheetCell } from "@/lib/contract/table";
import { amountOf, isMissing, mostFrequent } from "./cells";
import { formatDate, parseDate } from "./parse-date";
import {
  type DecimalMark,
  isCurrency,
  isKnownUnit,
  mayScale,
  parseAmount,
  possibleMarks,
  splitNumber,
  type WrittenNumber,
} from "./parse-number";

/** A column has a type when more than this share of its values do. */
const MAJORITY = 0.6;
const MAX_UNITS = 12;
/** Postal codes and account numbers: as numbers they would lose digits. */
const IDENTIFIER = /^(0\d{2,}|9\d{15}|\d{17,})$/;
/** A number such as `1E5`, unless it stands among codes such as `A17`. */
const CODE_OR_POWER = /^\d+[ed]\d+$/i;

/** With a `choice` that nothing has settled, `format` is only a guess, and the column must be kept as text. */
export type InferredFormat = { format: ColumnFormat; choice?: Omit<Choice, "column"> };

type Hints = Reading & { separator?: string };

function surveyColumn(cells: SheetCell[]) {
  const texts = cells.map(exactValue).flatMap((value) => (typeof value === "string" ? value.trim() : []));
  const written = texts.flatMap((text) => splitNumber(text) ?? []).filter((number) => possibleMarks(number).length);
  const stored = cells.flatMap((cell) => (typeof exactValue(cell) === "number" && amountOf(cell, ".")) || []);
  const amounts = [
    ...written.map(({ unit, digits, power }) => ({ unit, isBare: !unit && !power && /[1-9]/.test(digits) })),
    ...stored.map(({ unit, value }) => ({ unit, isBare: !unit && value !== 0 })),
  ];
  const named = [...new Set(amounts.flatMap(({ unit }) => unit ?? []))];
  const known = named.filter((unit) => isKnownUnit(unit) || stored.some((amount) => amount.unit === unit));
  const isMixed = known.length > 1 || (known.some(mayScale) && amounts.some(({ isBare }) => isBare));
  const unit =
    known.find(isCurrency) ??
    stored.find(({ unit }) => unit)?.unit ??
    mostFrequent(amounts.map(({ unit }) => unit)).value;
  const count = amounts.filter((amount) => isMixed || !amount.unit || amount.unit === unit).length;
  const hasCodes =
    texts.some((text) => IDENTIFIER.test(text)) ||
    (texts.some((text) => CODE_OR_POWER.test(text)) &&
      texts.some(
        (text) => /\p{L}/u.test(text) && /\d/.test(text) && !Number.isFinite(Number(text.replace(/d/i, "e"))),
      ));
  const isNumeric = count > cells.length * MAJORITY && !hasCodes && named.length <= (isMixed ? MAX_UNITS : Infinity);
  const proofs = isNumeric ? written.map(possibleMarks).filter((marks) => marks.length === 1) : [];
  const units = isMixed ? [...new Set(amounts.map(({ unit }) => unit ?? ""))] : undefined;
  return { cells, texts, written, unit, units, isNumeric, mark: mostFrequent(proofs.flat()).value };
}

/** The format of each of `width` columns, from a sample of rows. */
export function inferFormats(sample: SheetCell[][], width: number, hints: Hints = {}): InferredFormat[] {
  const columns = Array.from({ length: width }, (_, index) =>
    surveyColumn(sample.map((row) => row[index] ?? null).filter((cell) => !isMissing(cell))),
  );
  const sheetMark = mostFrequent(columns.flatMap(({ mark }) => mark ?? [])).value;

  return columns.map(({ cells, texts, written, unit, units, isNumeric, mark = sheetMark }): InferredFormat => {
    if (!isNumeric) return inferDate(texts, cells.length, hints) ?? { format: { type: "text" } };
    const choice = mark ? undefined : chooseMark(written, hints);
    const decimalMark = mark ?? (choice?.chosen === "," ? "," : ".");
    if (units) return { format: { type: "text", amounts: { units, decimalMark } }, choice };
    const numberFormat = mostFrequent(cells.map((cell) => (isStyled(cell) ? cell.numberFormat : undefined))).value;
    return {
      format: { type: "number", decimalMark, ...(unit && { unit }), ...(numberFormat && { numberFormat }) },
      choice,
    };
  });
}

/** For a column whose only marks stand before three digits, as in `1.234`. */
function chooseMark(numbers: WrittenNumber[], { separator = ",", decimalMark }: Hints): InferredFormat["choice"] {
  const open = numbers.find(({ digits }) => /[.,]\d{3}$/.test(digits));
  if (!open) return undefined;
  const isPoint = open.digits.includes(".");
  // What writes 249.070 with three decimals would not write 850 with none.
  const seemsGrouped =
    numbers.some(({ digits }) => /[.,]\d\d0$/.test(digits)) && numbers.some(({ digits }) => /^[1-9]\d*$/.test(digits));
  if (isPoint && separator !== ";" && !seemsGrouped && !decimalMark) return undefined;

  let likely: DecimalMark | undefined;
  if (isPoint && separator !== ";") likely = ".";
  else if (seemsGrouped) likely = isPoint ? "," : ".";
  else if (!isPoint && (separator === "," || /^[$£¥]$/.test(open.unit ?? ""))) likely = ".";
  const options = ([".", ","] as const).map((value) => ({
    value,
    reads: String(parseAmount(open.digits, value)?.value),
  }));
  return { example: open.digits, setting: "decimalMark", options, chosen: decimalMark ?? likely };
}

function inferDate(texts: string[], size: number, { dateOrder }: Hints): InferredFormat | undefined {
  const readings = texts.map((text) => ({ text, mdy: parseDate(text, false), dmy: parseDate(text, true) }));
  const monthFirstCount = readings.filter(({ mdy }) => mdy !== undefined).length;
  const dayFirstCount = readings.filter(({ dmy }) => dmy !== undefined).length;
  if (Math.max(monthFirstCount, dayFirstCount) <= size * MAJORITY) return undefined;

  const open = readings.find(({ mdy = Number.NaN, dmy = Number.NaN }) => Math.abs(mdy - dmy) > 0);
  if (!open || dayFirstCount !== monthFirstCount)
    return { format: { type: "date", dayFirst: dayFirstCount > monthFirstCount } };
  const options = (["dmy", "mdy"] as const).map((value) => ({ value, reads: formatDate(open[value] ?? 0) }));
  return {
    format: { type: "date", dayFirst: dateOrder === "dmy" },
    choice: { example: open.text, setting: "dateOrder", options, chosen: dateOrder },
  };
}

export function describeChoice({ column, example, setting, options, chosen }: Choice): string {
  const what = setting === "dateOrder" ? "the day or the month first" : "a decimal mark or a thousands separator";
  const reads = options.find(({ value }) => value === chosen)?.reads;
  const outcome = reads ? `It was read as ${reads}.` : "The column is text until one is chosen.";
  return `In "${column}", ${example} could have ${what}: ${options.map(({ reads }) => reads).join(" or ")}. ${outcome}`;
}
