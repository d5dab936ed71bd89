import Papa from "papaparse";
import { type DecimalMark, parseNumber } from "@/lib/formats/table/parse-number";

/** A leading zero or plus, a letter, or more digits than a number holds: a phone or part number. Or an IP address. */
const CODE = /^(0\d|\+)|\p{L}|\d{16}|^\d+(\.\d+){3}$/u;

const localMark = (): DecimalMark => ((1.5).toLocaleString().includes(",") ? "," : ".");

/** The decimal marks with which every cell that has a digit is a number. */
function marksOf(cells: string[]): DecimalMark[] {
  const written = cells.filter((cell) => /\d/.test(cell));
  if (written.some((cell) => CODE.test(cell))) return [];
  return ([".", ","] as const).filter((mark) => written.every((cell) => parseNumber(cell, mark) !== undefined));
}

/** `1,200` is read as the other columns suggest, or else as this person's own spreadsheet would write it. */
function withNumbers([header = [], ...rows]: string[][], ownMark: DecimalMark) {
  const marks = header.map((_, at) => marksOf(rows.map((row) => row[at] ?? "")));
  const usual = marks.find((fitting) => fitting.length === 1)?.[0] ?? ownMark;
  const read = (cell: string, at: number) => {
    const mark = marks[at]?.length === 2 ? usual : marks[at]?.[0];
    return cell === "" ? null : ((mark && parseNumber(cell, mark)) ?? cell);
  };
  return [header, ...rows.map((row) => row.map(read))];
}

/** Cells copied from a spreadsheet, or lines of CSV. Columns of numbers become numbers. */
export function parsePastedRows(text: string, ownMark = localMark()): (string | number | null)[][] {
  // One column of "1,200" has no separator in its heading, and must not be split.
  const [heading = ""] = text.trimStart().split("\n", 1);
  const delimiter = text.includes("\t") || !/[;,|]/.test(heading) ? "\t" : "";
  const { data } = Papa.parse<string[]>(text, {
    delimiter,
    delimitersToGuess: [";", ",", "|"],
    skipEmptyLines: "greedy",
  });
  return withNumbers(
    data.map((row) => row.map((cell) => cell.trim())),
    ownMark,
  );
}

export function formatPastedRows(rows: unknown): string {
  if (!Array.isArray(rows)) return "";
  const header = Array.isArray(rows[0]) ? undefined : [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const lists: unknown[][] = header ? [header, ...rows.map((row) => header.map((name) => row[name]))] : rows;
  // Numbers are written as they will be read again.
  const write = (cell: unknown) => (typeof cell === "number" ? String(cell).replace(".", localMark()) : cell);
  return Papa.unparse(
    lists.map((row) => Object.values(row).map(write)),
    { delimiter: "\t", newline: "\n" },
  );
}

/** Cells such as formulas cannot be written as pasted text. */
export const hasOnlyPlainCells = (rows: unknown) =>
  !Array.isArray(rows) ||
  rows.every((row) => Object.values(row ?? {}).every((cell) => !cell || typeof cell !== "object"));
