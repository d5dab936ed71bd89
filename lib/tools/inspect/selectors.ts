import { z } from "zod";

const columnName = z.string().max(250);

/** Every selector of every format. An inspector takes those that it knows and ignores the rest. */
export const selectorsSchema = z.object({
  offset: z
    .number()
    .int()
    .min(0)
    .optional()
    .describe("From 0, in rows, entries or characters. Give a result's `nextOffset` to read on."),
  limit: z.number().int().min(1).max(1000).optional().describe("Table, archive: the most rows or entries to give."),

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

  search: z.string().max(500).optional().describe("Text: finds the lines that hold this. Archive: the names that do."),
});

export type Selectors = z.output<typeof selectorsSchema>;
