import { createReadStream } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { AppError } from "@/lib/errors";
import type { SpreadsheetRequest } from "@/lib/formats/spreadsheet/write-spreadsheet";
import { withScratchFile } from "@/lib/platform/scratch";
import { findBrand } from "@/lib/projects/brand";
import { defineTool } from "./define-tool";
import { cellSchema, dataFieldsFor, dataSourceSchema, openDataSource, rowsOf } from "./deliverables/data-source";
import { outputName } from "./deliverables/output-name";
import { spreadsheetForm } from "./forms/data-forms";

const sheetSchema = dataSourceSchema.extend({
  rows: rowsOf(z.union([...cellSchema.options, z.object({ formula: z.string() })])),
});

export const generateSpreadsheet = defineTool({
  name: "generate_spreadsheet",
  title: "Make a spreadsheet",
  description:
    "Makes an Excel workbook or a CSV from rows, from a table, JSON or Exodus file by id, or from SQL over files. " +
    "Numbers and dates are typed, the header is frozen and columns are fitted. Text is never a formula: " +
    'only when formulas are asked for, give a cell as {"formula":"SUM(B2:B9)"}; the header is row 1. ' +
    "For several sheets use `sheets`; as CSV, each is a file of its own.",
  input: z.object({
    fileName: z.string().max(255).default("spreadsheet"),
    format: z.enum(["xlsx", "csv"]).optional().describe("By default xlsx, unless the name ends in .csv."),
    ...sheetSchema.shape,
    sheets: z
      .array(sheetSchema.extend({ name: z.string().max(255).optional() }))
      .max(50)
      .optional()
      .describe("Several sheets, each with a name and its own data."),
  }),
  need: {
    words: "excel xlsx workbook export convert",
    fieldsFor(present) {
      const { plain, others } = dataFieldsFor(present);
      return [...plain, "fileName", ...others];
    },
  },
  form: spreadsheetForm,
  requires: { artifacts: true },
  async run({ fileName, format = /\.csv$/i.test(fileName) ? "csv" : "xlsx", sheets, ...single }, context) {
    const { services, signal } = context;
    if (sheets?.length && (single.artifactId || single.sql || single.rows?.length)) {
      throw new AppError("invalid_request", "With `sheets`, give each sheet's data inside it.");
    }
    const { color } = await findBrand(services.db, context.conversation?.projectId);
    return withScratchFile(services, async (scratchPath) => {
      const sources: SpreadsheetRequest["sheets"] = [];
      for (const { name, ...data } of sheets?.length ? sheets : [{ ...single, name: undefined }]) {
        const opened = await openDataSource(data, context, {
          scratchPath: `${scratchPath}-${sources.length}`,
          takesAll: true,
        });
        sources.push(...opened.map((source) => ({ name: opened.length === 1 ? name : undefined, source })));
      }
      const request = { sheets: sources, format, color, outputFolder: path.dirname(scratchPath) };
      const { paths, ...written } = await services.workers.run("writeSpreadsheet", request, { signal });
      const title = fileName.replace(/\.(xlsx|csv)$/i, "");
      const artifacts = [];
      for (const [index, file] of paths.entries()) {
        const name = paths.length > 1 ? `${title} - ${written.sheets[index]?.name}` : title;
        artifacts.push(await context.save({ bytes: createReadStream(file), fileName: outputName(name, format) }));
      }
      return { artifacts, ...written };
    });
  },
});
