import { mainSheetOf, type Sheet } from "@/lib/contract/table";
import { findSheet } from "@/lib/formats/table/find-sheet";
import { HIDDEN_COLUMN, sqlColumns } from "@/lib/formats/table/sql-columns";
import type { Tables } from "../tables";
import { openTable } from "./open-table";

/** The sheet's own notes, and what a query can do about them. */
export function notesForQueries({ notes, hiddenRows, choices }: Sheet): string[] {
  const open = new Set(choices.filter(({ chosen }) => !chosen).map(({ setting }) => `\`${setting}\``));
  return [
    ...notes,
    ...(hiddenRows > 0 ? [`Queries include the hidden rows, unless they say WHERE NOT ${HIDDEN_COLUMN}.`] : []),
    ...(open.size > 0 ? [`Choose in the file's preview, or give inspect_artifact ${[...open].join(" and ")}.`] : []),
  ];
}

export const sheetTables: Tables = {
  async list(artifact, { services }) {
    const { sheets } = await openTable(services, artifact);
    const main = sheets[mainSheetOf(sheets)];
    return sheets
      .toSorted((a, b) => Number(b === main) - Number(a === main))
      .map((sheet) => ({ name: sheet.name, columns: sqlColumns(sheet).map(({ name, type }) => ({ name, type })) }));
  },
  async open(artifact, { table }, { services }) {
    const { sheets, openSheet } = await openTable(services, artifact);
    const { sheet, indexPath } = await openSheet(findSheet(sheets, table));
    return { parquetPath: indexPath, sheet, notes: notesForQueries(sheet) };
  },
};
