import { z } from "zod";
import { defineInspector } from "../inspector";
import { limit, offset } from "../selectors";

const columnName = z.string().max(250);

import { tableIndexPath } from "./table-index-path";

const DEFAULT_ROWS = 20;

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
  },
  async inspect(artifact, { limit = DEFAULT_ROWS, ...selectors }, { services, signal }) {
    const indexPath = await tableIndexPath(services, artifact);
    const summary = await services.workers.run("summarizeTable", { ...selectors, indexPath, limit }, { signal });
    return { format: "table", ...summary };
  },
});
