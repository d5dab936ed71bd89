import type { Column, Sheet } from "@/lib/contract/table";
import { distinctNames, quoteText, trimmed } from "../sql/sql-text";
import { LOST } from "../text/text-chunks";
import { lostCharacters, usedFields } from "./find-sheet";

/** `value` is an expression over the sheet's index. */
export type SqlColumn = { name: string; type: string; value: string };

export const HIDDEN_COLUMN = "is_hidden_row";

/** `value`, unless its `text` lost characters in decoding. */
export function failingIfDamaged(name: string, text: string, value: string): string {
  const failure = quoteText(lostCharacters(`Values of "${name}"`).message);
  return `CASE WHEN contains(${text}, '${LOST}') THEN error(${failure}) ELSE ${value} END`;
}

function expressionFor({ type, sqlType, native }: Column, at: number): string {
  if (native) return `n${at}`;
  if (type === "text") return trimmed(`t${at}`);
  return type === "date" ? `epoch_ms(v${at}::BIGINT)::${sqlType}` : `v${at}::${sqlType}`;
}

/** A sheet's columns as `query_data` has them. One that lost characters fails the queries that use it, and no other. */
export function sqlColumns(sheet: Sheet): SqlColumn[] {
  const columns = usedFields(sheet).flatMap(([at, field]): SqlColumn[] => {
    const { name, sqlType: type = "VARCHAR" } = field;
    const guard = failingIfDamaged(name, `t${at}`, expressionFor(field, at));
    const byUnit = (field.type === "text" ? (field.amounts?.units ?? []) : []).map((unit) => ({
      name: `${name} (${unit || "no unit"})`,
      type: "DOUBLE",
      value: `CASE WHEN u${at} = ${quoteText(unit)} THEN v${at} END`,
    }));
    const isDamaged = sheet.statistics[at]?.damaged;
    return isDamaged ? [{ name, type, value: guard }] : [{ name, type, value: expressionFor(field, at) }, ...byUnit];
  });
  if (sheet.hiddenRows > 0) columns.push({ name: HIDDEN_COLUMN, type: "BOOLEAN", value: "hidden" });
  const names = distinctNames(columns.map(({ name }) => name));
  return columns.map((column, at) => ({ ...column, name: names[at] ?? column.name }));
}
