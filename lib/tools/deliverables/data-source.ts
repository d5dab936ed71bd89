import { z } from "zod";
import type { Artifact } from "@/lib/artifacts/artifact";
import { localPathOf } from "@/lib/artifacts/open-artifact";
import { formatOf, hasFormat } from "@/lib/contract/format-of";
import { AppError } from "@/lib/errors";
import type { DataSource } from "@/lib/formats/data/read-data";
import { viewOf } from "@/lib/views/views";
import type { ToolContext } from "../define-tool";

const cell = z.union([z.string(), z.number(), z.boolean(), z.null()]);

/** The fields with which a chart or a sheet says where its data is. */
export const dataSourceSchema = z.object({
  artifactId: z
    .string()
    .optional()
    .describe("A CSV, XLSX, JSON or Exodus file. Prefer this to copying a file's data into `rows`."),
  sheet: z.string().optional().describe("A workbook's sheet, or the key of a list in a JSON object."),
  rows: z
    .array(z.union([z.array(cell), z.record(z.string(), cell)]))
    .optional()
    .describe(
      "In place of a file: a header row and then rows, or records. Give numbers as numbers, dates as ISO 8601.",
    ),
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

/** Any file can be read as lines of one column, which would give a table of nonsense. */
function requireRows(artifact: Artifact) {
  const format = formatOf(artifact);
  if (!format || format.view === "table" || hasFormat(artifact, "text", "json", "exodus")) return;
  const advice = viewOf(artifact)?.tables
    ? "Use query_data to select from its tables, with `saveAs` for a file."
    : "Read it with inspect_artifact, and give its values as `rows`.";
  throw new AppError("invalid_request", `"${artifact.fileName}" is not a table of rows. ${advice}`);
}

export async function openDataSource(given: z.output<typeof dataSourceSchema>, context: ToolContext) {
  const { artifactId, rows, sheet, history } = given;
  if (!artifactId && rows) return { rows } satisfies DataSource;
  if (!artifactId || rows?.length) {
    throw new AppError("invalid_request", 'Give the data in one way: as "rows", or as the "artifactId" of a file.');
  }
  const artifact = await context.input(artifactId);
  const { fileName, contentType } = artifact;
  if (!history) requireRows(artifact);
  if (artifact.kind === "exodus" && !history) {
    const message = `Name the variables of "${fileName}" in "history". inspect_artifact lists them.`;
    throw new AppError("invalid_request", message);
  }
  const file = { path: await localPathOf(context.services, artifact), fileName, contentType };
  return { file, sheet: sheet || undefined, history } satisfies DataSource;
}
