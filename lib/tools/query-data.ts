import { createReadStream } from "node:fs";
import { z } from "zod";
import { requireScope } from "@/lib/auth/principal";
import { extensionOf } from "@/lib/contract/file-names";
import { AppError } from "@/lib/errors";
import { withScratchFile } from "@/lib/platform/scratch";
import { findBrand } from "@/lib/projects/brand";
import { defineTool } from "./define-tool";
import { outputName } from "./deliverables/output-name";
import { openSources, sourcesSchema, sqlSchema } from "./deliverables/sql-sources";
import { queryForm } from "./forms/data-forms";

const PAGE = { rows: 100, characters: 8000 };
/** The file has all the rows, so the model needs only a glimpse. */
const PAGE_WHEN_SAVED = { rows: 50, characters: 3000 };
const SAVED_FORMATS = ["csv", "xlsx", "parquet"] as const;

function formatToSave(saveAs: string) {
  const format = SAVED_FORMATS.find((extension) => extension === extensionOf(saveAs));
  if (format) return format;
  throw new AppError("invalid_request", "`saveAs` is a file name that ends in .csv, .xlsx or .parquet.");
}

export const queryData = defineTool({
  name: "query_data",
  title: "Query tables with SQL",
  description:
    "Runs one SQL SELECT (DuckDB) over whole files: sums, groups, joins, rankings and pivots. Sources are CSV, " +
    "workbooks, Parquet, JSON, IFC and meshes; inspect_artifact lists their tables and columns. Put double quotes " +
    "round column names. The person sees the result as a table. `notes` say what was left out: pass them on.",
  need: { words: "sum total average count group top rank join pivot filter compare", views: ["table", "ifc"] },
  input: z.object({
    sql: sqlSchema.trim().min(1),
    sources: sourcesSchema,
    saveAs: z.string().max(255).optional().describe("Saves all the rows under this .csv, .xlsx or .parquet name."),
  }),
  form: queryForm,
  requires: { artifacts: true },
  async run({ sql, sources: given, saveAs }, context) {
    const { services, principal, conversation, signal } = context;
    const format = saveAs ? formatToSave(saveAs) : undefined;
    if (format) requireScope(principal, "write");
    return withScratchFile(services, async (path) => {
      const sources = await openSources(given, context, path);
      const save = format && { format, path, color: (await findBrand(services.db, conversation?.projectId)).color };
      const query = { sql, sources, save, spillPath: `${path}-spill`, page: save ? PAGE_WHEN_SAVED : PAGE };
      const result = await services.workers.run("queryData", query, { signal });
      if (saveAs && format) {
        const fileName = outputName(saveAs, format);
        return {
          artifacts: [await context.save({ bytes: createReadStream(path), fileName, metadata: { sql } })],
          ...result,
        };
      }
      const { rows, rowCount, notes } = result;
      if (rows.length < rowCount)
        notes.push(`These are the first ${rows.length} of ${rowCount.toLocaleString("en")} rows.`);
      return result;
    });
  },
});
