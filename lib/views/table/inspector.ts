import { z } from "zod";
import { readingSchema } from "@/lib/contract/reading";
import { findSheet } from "@/lib/formats/table/find-sheet";
import { withScratchFile } from "@/lib/platform/scratch";
import { defineInspector } from "../inspector";
import { limit, offset } from "../selectors";
import { openTable } from "./open-table";

const DEFAULT_ROWS = 20;

const columnName = z.string().max(250);

export const tableInspector = defineInspector({
  selectors: {
    offset,
    limit,
    sheet: z
      .union([z.string().max(250), z.number().int().min(0)])
      .optional()
      .describe("Table: a sheet's name."),
    columns: z.array(columnName).max(100).optional().describe("Table: only these columns, by name or letter."),
    filter: z
      .record(columnName, z.string().max(500))
      .optional()
      .describe('Table: by column, text that the cell holds or a test such as "> 10", "= steel" or "1..5".'),
    sortBy: columnName.optional().describe("Table: the column to sort by."),
    descending: z.boolean().optional().describe("Table: sorts from the highest."),
    decimalMark: readingSchema.shape.decimalMark,
    dateOrder: readingSchema.shape.dateOrder,
  },
  async inspect(artifact, { sheet, limit = DEFAULT_ROWS, ...selectors }, { services, signal }) {
    const { sheets, openSheet } = await openTable(services, artifact);
    const source = await openSheet(findSheet(sheets, sheet));
    const summary = await withScratchFile(services, (spillPath) =>
      services.workers.run("summarizeTable", { ...selectors, ...source, spillPath, limit }, { signal }),
    );
    const listed = sheets.map(({ name, rows, columns, hidden }) => ({ name, rows, columns, hidden }));
    return { format: "table", sheets: listed, ...summary };
  },
});
