import Papa from "papaparse";

/** Cells copied from a spreadsheet, or lines of CSV. They stay text, and the server reads them as it reads a file. */
export function parsePastedRows(text: string): string[][] {
  // One column of "1,200" has no separator in its heading, and must not be split.
  const [heading = ""] = text.trimStart().split("\n", 1);
  const delimiter = text.includes("\t") || !/[;,|]/.test(heading) ? "\t" : "";
  const { data } = Papa.parse<string[]>(text, {
    delimiter,
    delimitersToGuess: [";", ",", "|"],
    skipEmptyLines: "greedy",
  });
  return data.map((row) => row.map((cell) => cell.trim()));
}

export function formatPastedRows(rows: unknown): string {
  return Array.isArray(rows) ? Papa.unparse(rows, { delimiter: "\t", newline: "\n" }) : "";
}

/** Cells such as formulas cannot be written as pasted text. */
export const hasOnlyPlainCells = (rows: unknown) =>
  !Array.isArray(rows) ||
  rows.every((row) => Object.values(row ?? {}).every((cell) => !cell || typeof cell !== "object"));
