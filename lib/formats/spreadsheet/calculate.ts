import { type AstExpression, parseA1Ref } from "@borgar/fx";
import { AppError } from "@/lib/errors";
import { type Argument, compare, functions, single, toNumber, Unknown, unknown, type Value } from "./formula-functions";
import type { Formula } from "./parse-formula";

/** Cells that all formulas together may read. Past it, values are left to the spreadsheet program. */
const MAX_READS = 20_000_000;

/** Row 0 is the header. A date is its day number. */
export type Grid = { name: string; cells: (Value | Formula)[][] };

const arithmetic: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "^": (a, b) => (a === 0 && b === 0 ? unknown() : a ** b),
};

const finite = (value: Value) => (typeof value === "number" && !Number.isFinite(value) ? unknown() : value);
const asText = (value: Value) =>
  typeof value === "string" || value === null || Number.isSafeInteger(value) ? `${value ?? ""}` : unknown();

/** Gives a formula's value, or undefined where we cannot be sure of it. A wrong saved value would be worse than none. */
export function calculator(grids: Grid[]) {
  const results = new Map<Formula, Value | undefined>();
  const pending = new Set<Formula>();
  let reads = 0;

  function readRange(reference: string, home: Grid): Value[] {
    const parsed = parseA1Ref(reference);
    if (!parsed || !("range" in parsed)) return unknown();
    const [name] = parsed.context ?? [];
    const grid = name === undefined ? home : grids.find((grid) => grid.name.toLowerCase() === name.toLowerCase());
    if (!grid) {
      const names = grids.map((grid) => `"${grid.name}"`).join(", ");
      throw new AppError("invalid_request", `A formula refers to the sheet "${name}". The sheets are ${names}.`);
    }
    const { top, left, bottom, right } = parsed.range;
    const [first, last] = top === null ? [0, grid.cells.length - 1] : [top, bottom ?? top];
    const [from, to] = left === null ? [0, (grid.cells[0]?.length ?? 1) - 1] : [left, right ?? left];
    reads += (last - first + 1) * (to - from + 1);
    if (reads > MAX_READS) return unknown();
    const values: Value[] = [];
    for (let row = first; row <= last; row++) {
      for (let column = from; column <= to; column++) {
        const cell = grid.cells[row]?.[column] ?? null;
        values.push(typeof cell === "object" && cell !== null ? resultOf(cell, grid) : cell);
      }
    }
    return values;
  }

  function evaluate(node: AstExpression | null | undefined, home: Grid): Argument {
    if (node?.type === "Literal") return node.value;
    if (node?.type === "ReferenceIdentifier") return readRange(node.value, home);
    if (!node || !("arguments" in node)) return unknown();
    const operand = (at: number) => single(evaluate(node.arguments[at], home));
    if (node.type === "CallExpression") {
      const name = node.callee.name.toUpperCase();
      if (name === "IF") return operand(toNumber(operand(0)) ? 1 : 2);
      const values = node.arguments.map((argument) => evaluate(argument, home));
      return finite((functions.get(name) ?? unknown)(values));
    }
    const { operator } = node;
    if (node.type === "UnaryExpression") {
      const factors: Record<string, number> = { "-": -1, "+": 1, "%": 0.01 };
      return toNumber(operand(0)) * (factors[operator] ?? unknown());
    }
    if (operator === "&") return `${asText(operand(0))}${asText(operand(1))}`.slice(0, 32_767);
    if (/[<=>]/.test(operator)) return compare(operator, operand(0), operand(1));
    return finite((arithmetic[operator] ?? unknown)(toNumber(operand(0)), toNumber(operand(1))));
  }

  function resultOf(formula: Formula, home: Grid): Value {
    if (pending.has(formula)) {
      throw new AppError(
        "invalid_request",
        `The formula ${formula.text.slice(0, 100)} takes in its own cell. The header is row 1, so the first row of data is row 2.`,
      );
    }
    if (!results.has(formula)) {
      pending.add(formula);
      try {
        results.set(formula, single(evaluate(formula.tree, home)) ?? 0);
      } catch (error) {
        // A chain of thousands of formulas that each need the next can outgrow the stack.
        if (!(error instanceof Unknown || error instanceof RangeError)) throw error;
        results.set(formula, undefined);
      } finally {
        pending.delete(formula);
      }
    }
    return results.get(formula) ?? unknown();
  }

  return (formula: Formula, home: Grid): Value | undefined => {
    try {
      return resultOf(formula, home);
    } catch (error) {
      if (error instanceof Unknown) return undefined;
      throw error;
    }
  };
}
