import { z } from "zod";
import { variableLocations } from "@/lib/contract/mesh";

const columnName = z.string().max(250);
const label = z.string().max(500).optional();
const whole = z.number().int().min(0).optional();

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

  search: label.describe("Finds what holds this: a text's lines, a PDF's pages, an archive's names, IFC elements."),

  variable: label.describe(
    'Exodus, mesh: adds its range and where the extremes lie. "stress" gives von Mises, a vector its magnitude.',
  ),
  step: whole.describe("Exodus: from 0; by default the last."),
  history: z.boolean().optional().describe("Exodus: the variable at every step, and when and where it is highest."),
  node: whole.describe("Exodus, mesh: the value at the node of this id."),
  element: whole.describe("Exodus, mesh: the value in the element of this id."),
  point: z.array(z.number()).min(1).max(3).optional().describe("Exodus, mesh: the value nearest to [x, y, z]."),
  location: z.enum(variableLocations).optional().describe("Exodus, mesh: chooses between variables of one name."),

  globalId: label.describe("IFC: adds this element with its properties and quantities."),
  type: label.describe('IFC: lists the elements of a class, such as "IfcWall", with quantities and their totals.'),
  storey: label.describe("IFC: lists the elements of the storey with this name."),

  page: z.number().int().min(1).optional().describe("PDF: the page to read, or to search from. From 1."),
  password: label.describe("PDF: opens a protected file."),
});

export type Selectors = z.output<typeof selectorsSchema>;

/** Some models fill in every field, with `""`, `[]` or `{}` where they mean none. */
export function withoutBlanks(selectors: Selectors): Selectors {
  const isBlank = (value: unknown) =>
    value === "" || (typeof value === "object" && Object.keys(value ?? {}).length === 0);
  return Object.fromEntries(Object.entries(selectors).filter(([, value]) => !isBlank(value)));
}
