import { type Column, mainSheetOf, type Sheet } from "@/lib/contract/table";
import { AppError } from "@/lib/errors";
import { columnLetters } from "./cells";

const MAX_LISTED_COLUMNS = 100;

/** The index of a sheet by name, in any letter case, or else by number from 1. Without a choice, the main one. */
export function findSheet(sheets: Sheet[], choice?: string | number): number {
  if (choice === undefined) return mainSheetOf(sheets);
  const named = sheets.findIndex(({ name }) => name.trim().toLowerCase() === String(choice).trim().toLowerCase());
  const index = named >= 0 ? named : Math.max(Number(choice), 1) - 1;
  if (sheets[index]) return index;
  const names = sheets.map(({ name }) => `"${name}"`).join(", ");
  throw new AppError("invalid_request", `There is no sheet "${choice}". The sheets are ${names}.`);
}

/** By name, in any letter case, or else by letter. */
export function findColumn(fields: Column[], name: string): number {
  const wanted = name.trim().toLowerCase();
  const named = fields.findIndex((field) => field.name.toLowerCase() === wanted);
  const index = named >= 0 ? named : fields.findIndex((_, at) => columnLetters(at).toLowerCase() === wanted);
  if (index >= 0) return index;
  const names = fields.slice(0, MAX_LISTED_COLUMNS).map((field) => `"${field.name}"`);
  throw new AppError("invalid_request", `There is no column "${name}". The columns are ${names.join(", ")}.`);
}

export function fieldAt(fields: Column[], index: number): Column {
  const field = fields[index];
  if (!field) throw new AppError("invalid_request", `This sheet has ${fields.length} columns, counted from 0.`);
  return field;
}

/** The columns with their indexes, without a margin beside the table, which has neither a name nor values. */
export const usedFields = ({ fields, statistics }: Sheet) =>
  [...fields.entries()].filter(([at, { name }]) => name !== columnLetters(at) || statistics[at]?.count !== 0);

/** For work that would merge, add up or copy values that lost characters in decoding. */
export const lostCharacters = (what: string) =>
  new AppError(
    "unreadable_file",
    `${what} lost characters, because the file is in another encoding than it was read in. Choose the encoding in the file's preview, or give inspect_artifact an \`encoding\`, and try again.`,
  );
