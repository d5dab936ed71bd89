/** An empty cell is null. */
export type Value = number | string | boolean | null;
/** A range gives its cells, row by row. */
export type Argument = Value | Value[];

/** Thrown wherever Excel would give an error, or might give another value than we would. */
export class Unknown extends Error {}

export function unknown(): never {
  throw new Unknown();
}

export const single = (value: Argument = null): Value =>
  !Array.isArray(value) ? value : value.length === 1 ? (value[0] ?? null) : unknown();
export const toNumber = (given?: Argument, value = single(given)): number =>
  typeof value === "string" ? unknown() : Number(value);
const listOf = (value: Argument | undefined) => (Array.isArray(value) ? value : unknown());

/** In a range, only numbers count. */
const numbersIn = (values: Argument[]) =>
  values.flatMap((value) =>
    Array.isArray(value) ? value.filter((cell) => typeof cell === "number") : toNumber(value),
  );
const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
const mean = (numbers: number[]) => sum(numbers) / numbers.length;
const extreme = (pick: (a: number, b: number) => number, numbers: number[]) =>
  numbers.reduce((a, b) => pick(a, b), numbers[0] ?? 0);
/** Excel keeps 15 digits when it compares and rounds. */
const tidy = (number: number) => Number(number.toPrecision(15));

export function compare(operator: string, left: Value, right: Value): boolean {
  const [a, b] = [left ?? (typeof right === "string" ? "" : 0), right ?? (typeof left === "string" ? "" : 0)].map(
    (value) => (typeof value === "string" ? value.toLowerCase() : typeof value === "number" ? tidy(value) : value),
  );
  if (operator === "=" || operator === "<>") return (a === b) === (operator === "=");
  if (typeof a !== "number" || typeof b !== "number") return unknown();
  return { "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b }[operator] ?? unknown();
}

/** Criteria with wildcards or dates, and numbers kept as text, follow rules that are left to Excel. */
function criterion(given: Value): (cell: Value) => boolean {
  const [, operator = "=", operand = ""] = /^(<=|>=|<>|<|>|=)?(.*)$/s.exec(String(given ?? "")) ?? [];
  const isNumber = operand.trim() !== "" && Number.isFinite(Number(operand));
  if (!isNumber && /^$|[*?~]|^[\d$€£(]|^(true|false)$/i.test(operand)) return unknown();
  return (cell) => {
    if (isNumber && typeof cell === "string" && /^\W?\d/.test(cell)) return unknown();
    if (typeof cell !== (isNumber ? "number" : "string")) return operator === "<>";
    return compare(operator, cell, isNumber ? Number(operand) : operand);
  };
}

/** The cells of `range` in the places where each pair of a range and a criterion holds. */
function where(range: Argument | undefined, pairs: Argument[]): Value[] {
  const cells = listOf(range);
  const tests = Array.from({ length: pairs.length / 2 }, (_, at) => ({
    list: listOf(pairs[2 * at]),
    passes: criterion(single(pairs[2 * at + 1])),
  }));
  if (tests.length === 0 || pairs.length % 2 || tests.some(({ list }) => list.length !== cells.length))
    return unknown();
  return cells.filter((_, at) => tests.every(({ list, passes }) => passes(list[at] ?? null)));
}

function round([value, places]: Argument[]): number {
  const scale = 10 ** Math.trunc(toNumber(places));
  return tidy((Math.sign(toNumber(value)) * Math.round(tidy(Math.abs(toNumber(value)) * scale))) / scale);
}

function sumProduct(values: Argument[]): number {
  const [first = [], ...others] = values.map((value) =>
    listOf(value).map((cell) => (typeof cell === "number" ? cell : 0)),
  );
  if (others.some(({ length }) => length !== first.length)) return unknown();
  return sum(first.map((number, at) => others.reduce((product, list) => product * (list[at] ?? 0), number)));
}

/** The functions whose values we save. `IF` is with the operators, since it evaluates only one of its branches. */
export const functions = new Map<string, (values: Argument[]) => Value>(
  Object.entries({
    SUM: (values: Argument[]) => sum(numbersIn(values)),
    AVERAGE: (values: Argument[]) => mean(numbersIn(values)),
    MIN: (values: Argument[]) => extreme(Math.min, numbersIn(values)),
    MAX: (values: Argument[]) => extreme(Math.max, numbersIn(values)),
    COUNT: (values: Argument[]) => numbersIn(values).length,
    COUNTA: (values: Argument[]) => values.flat().filter((value) => value !== null).length,
    ABS: ([value]: Argument[]) => Math.abs(toNumber(value)),
    SQRT: ([value]: Argument[]) => Math.sqrt(toNumber(value)),
    PI: () => Math.PI,
    ROUND: round,
    SUMPRODUCT: sumProduct,
    SUMIF: (values: Argument[]) => sum(numbersIn([where(values[2] ?? values[0], values.slice(0, 2))])),
    SUMIFS: ([range, ...pairs]: Argument[]) => sum(numbersIn([where(range, pairs)])),
    AVERAGEIF: (values: Argument[]) => mean(numbersIn([where(values[2] ?? values[0], values.slice(0, 2))])),
    COUNTIF: (pairs: Argument[]) => where(pairs[0], pairs).length,
    COUNTIFS: (pairs: Argument[]) => where(pairs[0], pairs).length,
  }),
);
