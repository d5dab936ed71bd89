import { z } from "zod";
import type { Artifact } from "@/lib/artifacts/artifact";
import { localPathOf } from "@/lib/artifacts/open-artifact";
import { hasFormat } from "@/lib/contract/format-of";
import type { ViewName } from "@/lib/contract/formats";
import { AppError } from "@/lib/errors";
import type { DataSource } from "@/lib/formats/data/read-data";
import { findSheet } from "@/lib/formats/table/find-sheet";
import type { IndexedSheet } from "@/lib/formats/table/stored-cells";
import { openTable } from "@/lib/views/table/open-table";
import { views } from "@/lib/views/views";
import type { ToolContext } from "../define-tool";
import { openSources, sourcesSchema, sqlSchema, tablesOf } from "./sql-sources";

export const cellSchema = z.union([z.string(), z.number(), z.boolean(), z.null()]);

export const rowsOf = <Cell extends z.ZodType>(cell: Cell) =>
  z
    .array(z.union([z.array(cell), z.record(z.string(), cell)]))
    .optional()
    .describe(
      "Only for data that is in no file: a header row and then rows, or records. Give numbers as numbers, dates as ISO 8601.",
    );

/** The fields with which a chart or a sheet says where its data is. */
export const dataSourceSchema = z.object({
  artifactId: z
    .string()
    .optional()
    .describe("A table, JSON or Exodus file. Prefer this to copying its data into `rows`."),
  sheet: z.string().optional().describe("A workbook's sheet, or the key of a list in a JSON object."),
  rows: rowsOf(cellSchema),
  sql: sqlSchema
    .optional()
    .describe("Only without `artifactId` and `rows`: a SELECT over `sources`, as in query_data."),
  sources: sourcesSchema.optional(),
  history: z
    .object({
      variables: z.array(z.string()).min(1).max(12),
      node: z.number().int().optional(),
      element: z.number().int().optional(),
      point: z.array(z.number()).length(3).optional(),
    })
    .optional()
    .describe("For Exodus: variables through `time`, at one place or else as the whole field's highest and lowest."),
});

/** Those of its fields that can matter with files of these views: the likely way to give data, and the others. */
export function dataFieldsFor(present: (ViewName | undefined)[]) {
  const hasData = present.some((view) => [undefined, "table", "mesh", "ifc"].includes(view));
  if (!hasData) return { plain: ["rows"], others: [] };
  return {
    plain: ["artifactId", ...(present.includes("mesh") ? ["history"] : [])],
    others: ["sheet", "sql", "sources", "rows"],
  };
}

type Given = Omit<z.output<typeof dataSourceSchema>, "rows"> & { rows?: unknown[] };

const refuse = (message: string) => new AppError("invalid_request", message);

function requireRows(artifact: Artifact) {
  const tables = tablesOf(artifact);
  if (tables === views.table.tables) return;
  if (artifact.kind === "exodus") {
    throw refuse(
      `Name the variables of "${artifact.fileName}" in \`history\`, or give \`sql\`. inspect_artifact lists them.`,
    );
  }
  const advice = tables
    ? "Select from its tables with `sql` and `sources`, or use query_data with `saveAs`."
    : "Read it with inspect_artifact, and give its values as `rows`.";
  throw refuse(`"${artifact.fileName}" is not a table of rows. ${advice}`);
}

async function openSheets(
  { services }: ToolContext,
  artifact: Artifact,
  choice: string | undefined,
  takesAll: boolean,
) {
  requireRows(artifact);
  const { sheets, openSheet } = await openTable(services, artifact);
  const isJson = hasFormat(artifact, "json");
  const lists = sheets.filter(({ fields }) => fields.length > 1 || fields[0]?.name !== "value");
  if (isJson && !choice && lists.length > 1) {
    throw refuse(
      `Set \`sheet\` to one of the lists in this JSON: ${sheets
        .slice(0, 30)
        .map(({ name }) => `"${name}"`)
        .join(", ")}.`,
    );
  }
  const visible = [...sheets.keys()].filter((at) => sheets[at]?.fields.length && !sheets[at].hidden);
  const isWhole = takesAll && !choice && !isJson && visible.length > 0;
  const [first = 0, ...others] = isWhole ? visible : [isJson && !choice ? 0 : findSheet(sheets, choice)];
  const opened: [IndexedSheet, ...IndexedSheet[]] = [await openSheet(first)];
  for (const at of others) opened.push(await openSheet(at));
  const hidden = sheets.filter(({ hidden, fields }) => isWhole && hidden && fields.length > 0);
  opened[0].sheet.notes = [
    ...opened[0].sheet.notes,
    ...hidden.map(({ name }) => `The hidden sheet "${name}" was left out.`),
  ];
  return opened;
}

/**
 * One source, or with `takesAll`, one for each visible sheet of a workbook when none is named. What has to be written
 * for it goes beside `scratchPath`.
 */
export async function openDataSource(
  { artifactId, rows, sheet, history, sql, sources }: Given,
  context: ToolContext,
  { scratchPath, takesAll = false }: { scratchPath: string; takesAll?: boolean },
): Promise<[DataSource, ...DataSource[]]> {
  const ways = [artifactId, rows?.length, sql].filter(Boolean).length;
  if (ways > 1 || (ways === 0 && !rows) || (sources?.length && !sql)) {
    throw refuse("Give the data in one way: as `rows`, as the `artifactId` of a file, or as `sql` with `sources`.");
  }
  if (sql && (sheet || history))
    throw refuse("`sheet` and `history` go with `artifactId`. A source takes `table` and `step`.");
  if (sql)
    return [
      { sql, sources: await openSources(sources ?? [], context, scratchPath), spillPath: `${scratchPath}-spill` },
    ];
  if (!artifactId) return [{ rows: rows ?? [] }];
  const artifact = await context.input(artifactId);
  if (!history) return openSheets(context, artifact, sheet || undefined, takesAll);
  return [{ file: { path: await localPathOf(context.services, artifact), fileName: artifact.fileName }, history }];
}
