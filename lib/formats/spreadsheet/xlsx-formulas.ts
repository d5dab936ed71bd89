import type { CellObject } from "write-excel-file/node";
import { getCellAddress } from "write-excel-file/utility";
import { DAY_MILLISECONDS } from "../table/parse-date";
import type { Table } from "../table/read-table";
import { calculator, type Grid } from "./calculate";
import type { Value } from "./formula-functions";
import { parseFormula } from "./parse-formula";

const DAY_OF_1970 = 25_569;

/** `row` counts the rows of data. Without a `value`, the spreadsheet program calculates it on opening. */
export type FormulaCell = { row: number; column: number; address: string; text: string; value?: Value };

const toValue = (cell: CellObject | null) =>
  cell?.value instanceof Date
    ? cell.value.getTime() / DAY_MILLISECONDS + DAY_OF_1970
    : ((cell?.value ?? null) as Value);

/** Each table's formulas with their values. `sheets` has the other cells as they will be written. */
export function calculateFormulas(tables: Table[], sheets: (CellObject | null)[][][]): FormulaCell[][] {
  const placed = tables.map(({ name, formulas = [] }, at) => {
    const grid: Grid = { name, cells: sheets[at]?.map((row) => row.map(toValue)) ?? [] };
    const cells = formulas.map(({ row, column, formula: given }) => {
      const address = getCellAddress(row + 1, column);
      const formula = parseFormula(given, `${name}!${address}`);
      grid.cells[row + 1]?.splice(column, 1, formula);
      return { row, column, address, formula };
    });
    return { grid, cells };
  });
  const calculate = calculator(placed.map(({ grid }) => grid));
  return placed.map(({ grid, cells }) =>
    cells.map(({ formula, ...place }) => ({ ...place, text: formula.text, value: calculate(formula, grid) })),
  );
}

const escapeXml = (text: string) =>
  text.replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`).replace(/(?!\n)[\p{Cc}\ufffe\uffff]/gu, " ");

/** The library writes a formula or a value, and never both, so each formula replaces a cell that it has written. */
export function withFormulas(sheetXml: string, formulas: FormulaCell[]): string {
  if (formulas.length === 0) return sheetXml;
  const byAddress = new Map(formulas.map((formula) => [formula.address, formula]));
  return sheetXml.replace(/<c r="(\w+)"([^>]*?)(?:\/>|>.*?<\/c>)/gs, (cell, address: string, attributes: string) => {
    const formula = byAddress.get(address);
    if (!formula) return cell;
    const { text, value } = formula;
    const type = typeof value === "string" ? ' t="str"' : typeof value === "boolean" ? ' t="b"' : "";
    const saved = value === undefined ? "" : `<v>${typeof value === "string" ? escapeXml(value) : Number(value)}</v>`;
    return `<c r="${address}"${/ s="\d+"/.exec(attributes)?.[0] ?? ""}${type}><f>${escapeXml(text)}</f>${saved}</c>`;
  });
}

export function describeUnknown(tables: Table[], formulas: FormulaCell[][]): string[] {
  const places = formulas.flatMap((cells, at) =>
    cells.filter(({ value }) => value === undefined).map(({ address }) => `${tables[at]?.name}!${address}`),
  );
  if (places.length === 0) return [];
  const more = places.length > 5 ? ` and ${places.length - 5} more` : "";
  return [
    `No value is saved for the formulas in ${places.slice(0, 5).join(", ")}${more}. They show as empty in previews, until a spreadsheet program calculates them.`,
  ];
}
