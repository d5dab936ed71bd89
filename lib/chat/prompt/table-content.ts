import { setTimeout as delay } from "node:timers/promises";
import type { Artifact } from "@/lib/artifacts/artifact";
import type { Sheet } from "@/lib/contract/table";
import { describeError } from "@/lib/errors";
import { quoteName } from "@/lib/formats/sql/sql-text";
import { sqlColumns } from "@/lib/formats/table/sql-columns";
import type { Services } from "@/lib/platform/services";
import { openTable } from "@/lib/views/table/open-table";
import { WAIT_MILLISECONDS } from "./document-content";

const MAX_SHEETS = 10;
const MAX_COLUMNS = 40;
const MAX_NOTES = 8;

function outlineOf(sheet: Sheet) {
  const columns = sqlColumns(sheet).map(({ name, type }) => `${quoteName(name.slice(0, 80))} ${type.slice(0, 40)}`);
  const more = columns.length > MAX_COLUMNS ? `, and ${columns.length - MAX_COLUMNS} more` : "";
  return `Table ${quoteName(sheet.name)}, ${sheet.dataRows} rows: ${columns.slice(0, MAX_COLUMNS).join(", ")}${more}`;
}

/** What a table's reading left out or guessed, and its sheets and columns. Nothing while it is still being read. */
export async function tableContent(services: Services, artifact: Artifact) {
  try {
    const table = await Promise.race([
      openTable(services, artifact),
      delay(WAIT_MILLISECONDS, undefined, { ref: false }),
    ]);
    const { sheets = [] } = table ?? {};
    const notes = sheets.flatMap(({ name, notes }) =>
      notes.map((note) => (sheets.length > 1 ? `${name}: ${note}` : note)),
    );
    const more = sheets.length > MAX_SHEETS ? [`There are ${sheets.length - MAX_SHEETS} more sheets.`] : [];
    return {
      notes: notes.slice(0, MAX_NOTES),
      outline: [...sheets.slice(0, MAX_SHEETS).map(outlineOf), ...more].join("\n"),
    };
  } catch (error) {
    return { notes: [describeError(error).message] };
  }
}
