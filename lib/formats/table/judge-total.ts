import type { Column, SheetCell } from "@/lib/contract/table";
import { cellText, firstText, isMissing, numericValue } from "./cells";
import { isCalledMean, isCalledTotal, mentionsTotal } from "./total-words";

/** Of one number column, over some rows. */
export type Tally = { sum: number; count: number };

export type Candidate = {
  cells: SheetCell[];
  /** By number column, as are the tallies. */
  values: (number | undefined)[];
  /** It is the first or last row of data, where totals usually stand. */
  isAtEdge: boolean;
};

const significantDigits = (value: number) =>
  Math.abs(value)
    .toExponential(9)
    .replace(/0*e.*|\./g, "").length;
/** A sum that was rounded to cents is off by up to half of one. */
const slackOf = (value: number) => (/^-?\d{3,}\.\d\d?$/.test(String(value)) ? 0.0051 : 0) + Math.abs(value) * 1e-9;
const shapeOf = (label: string) => label.replace(/\d+/g, "9");

/** The columns in which a row of data has something, going by a sample of them. */
export function usuallyFilledColumns(fields: Column[], sample: SheetCell[][]) {
  const lastNumber = fields.findLastIndex(({ type }) => type === "number");
  // Subtotals leave gaps of their own in the keys before the numbers, and can be half of the rows.
  return fields
    .slice(0, 100)
    .map((field, at) => ({ field, at }))
    .filter(({ at }) => {
      const share = at < lastNumber && at < 3 ? 0.6 : 0.8;
      return sample.filter((row) => cellText(row[at])).length >= (sample.length - 1) * share;
    });
}

/**
 * Tells a total from a row of data that happens to equal the sum of others, as 3 does after 1 and 2. `sample` has
 * rows of the data. `sums` gives what the row could be a total of, the most likely first.
 */
export function totalJudge(fields: Column[], sample: SheetCell[][]) {
  const columns = fields.slice(0, 100).map((field, at) => ({ field, at }));
  const numberColumns = [...fields.entries()].filter(([, { type }]) => type === "number");
  const usuallyFilled = usuallyFilledColumns(fields, sample);
  const labelAt =
    columns.find(({ field, at }) => field.type === "text" && sample.some((row) => cellText(row[at])))?.at ?? -1;

  /** A gap, or a word, where the data has an id, a name or a date. */
  const standsOut = (cells: SheetCell[]) =>
    usuallyFilled.some(({ field, at }, index) => {
      if (field.type === "text") return !cellText(cells[at]);
      if (numericValue(cells[at], field) !== undefined || /\d/.test(cellText(cells[at]))) return false;
      return index === 0 || field.type === "date" || !isMissing(cells[at]);
    });

  const labels = sample.map((row) => cellText(row[labelAt])).filter(Boolean);
  // Subtotals are like each other, which does not make them data.
  const dataLabels = sample.flatMap((row) => (standsOut(row) ? [] : cellText(row[labelAt]) || []));

  /** After zeros, or an entry and its reversal, a repeated amount equals the sum so far. */
  function isRepeated(value: number, index: number) {
    const [at = 0, field] = numberColumns[index] ?? [];
    return field !== undefined && sample.filter((row) => numericValue(row[at], field) === value).length > 1;
  }

  function looksLikeData(cells: SheetCell[]) {
    if (columns.some(({ field, at }) => field.type === "date" && numericValue(cells[at], field) !== undefined))
      return true;
    const label = cellText(cells[labelAt]);
    const others = standsOut(cells) ? [label, ...dataLabels] : dataLabels;
    const isNumbered = /\d/.test(label) && others.filter((other) => shapeOf(other) === shapeOf(label)).length > 1;
    const isAlike = others.length > 2 && others.every((other) => other.length === label.length);
    return label !== "" && (isNumbered || isAlike || others.filter((other) => other === label).length > 1);
  }

  function byArithmetic({ cells, values, isAtEdge }: Candidate, tallies: Tally[]) {
    const filled = values.flatMap((value, at) => (value ? { value, at, sum: 0, count: 0, ...tallies[at] } : []));
    const matched = filled.filter(({ value, sum, count }) => count >= 2 && Math.abs(sum - value) <= slackOf(value));
    if (matched.length === 0) return undefined;
    const addends = Math.max(...matched.map(({ count }) => count));
    const isLong = matched.some(({ value }) => significantDigits(value) >= 4);
    const isSmall = matched.every(({ value }) => Math.abs(value) <= 12) && !isLong;
    const isMostly = matched.length * 2 >= filled.length;
    // A subtotal may go by its group's own name, and differ only by its gap.
    if (looksLikeData(cells)) return standsOut(cells) && isMostly && addends >= 3 && !isSmall ? "maybe" : undefined;
    if (standsOut(cells)) return (isMostly && (addends >= 3 || !isSmall)) || isLong ? "total" : undefined;

    if (matched.every(({ value, at }) => isRepeated(value, at))) return undefined;
    const labelCount = columns.filter(({ field, at }) => field.type === "text" && cellText(cells[at])).length;
    if (labelCount === 0)
      return isAtEdge && isLong && addends >= 3 && matched.length === filled.length ? "total" : undefined;
    if (isLong && (isMostly || (isAtEdge && addends >= 3))) return "total";
    if (!isAtEdge || !isMostly || labelCount > 1) return undefined;
    return addends >= 5 || (addends >= 3 && (!isSmall || matched.length >= 2)) ? "total" : "maybe";
  }

  return (row: Candidate, sums: () => Tally[][]): "total" | "maybe" | undefined => {
    const { cells, values, isAtEdge } = row;
    if (!firstText(cells) || values.every((value) => value === undefined)) return undefined;
    const options = sums();
    if (mentionsTotal(cells)) {
      const expected = ({ sum, count }: Tally) => (isCalledMean(cells) ? sum / count : sum);
      const isNear = (tally: Tally, at: number, value = values[at]) =>
        value !== undefined && tally.count > 0 && Math.abs(expected(tally) - value) <= Math.abs(value) * 0.002;
      const isOneOfMany = labels.filter((label) => mentionsTotal([label])).length > Math.max(2, labels.length * 0.6);
      if (
        !isOneOfMany &&
        options.some((tallies) =>
          tallies.some((tally, at) => isNear(tally, at) && (values[at] || isCalledTotal(cells))),
        )
      )
        return "total";
    }
    if (isCalledTotal(cells)) {
      // One that was typed by hand may be out of date, but a firm named Total is not as large as all the others.
      const isLarge = options[0]?.some(({ sum }, at) => Math.abs(values[at] ?? 0) >= Math.abs(sum) * 0.8);
      return standsOut(cells) || (isAtEdge && (isLarge || isCalledMean(cells))) ? "total" : "maybe";
    }
    const verdicts = options.slice(0, 2).map((tallies) => byArithmetic(row, tallies));
    return verdicts.includes("total") ? "total" : verdicts.find(Boolean);
  };
}
