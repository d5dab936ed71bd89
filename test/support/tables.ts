import { extractSheet } from "@/lib/formats/table/extract-sheet";
import { findSheet } from "@/lib/formats/table/find-sheet";
import { readTable } from "@/lib/formats/table/read-table";
import { indexTable } from "@/lib/formats/table/table-index";

/** Indexes a file without a server, into files that `scratch` names, and gives each sheet as the tasks take it. */
export async function indexSheets(scratch, file) {
  const outputPath = scratch();
  const index = await indexTable({ ...file, outputPath });
  const sheets = index.sheets.map((sheet) => ({ sheet, indexPath: scratch() }));
  for (const [at, { indexPath }] of sheets.entries()) await extractSheet(outputPath, index, at, indexPath);
  return sheets;
}

export async function indexSheet(scratch, { sheet, ...file }) {
  const sheets = await indexSheets(scratch, file);
  return sheets[
    findSheet(
      sheets.map((one) => one.sheet),
      sheet,
    )
  ];
}

/** One sheet's typed rows, with its statistics by column name. */
export async function readSheet(scratch, file) {
  const source = await indexSheet(scratch, file);
  const statistics = Object.fromEntries(source.sheet.statistics.map((column) => [column.name, column]));
  return { ...(await readTable(source)), sheet: source.sheet, statistics };
}
