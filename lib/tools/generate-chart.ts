import { createReadStream } from "node:fs";
import { z } from "zod";
import { chartLimits, chartTypes, datePeriods } from "@/lib/contract/chart";
import { withScratchFile } from "@/lib/platform/scratch";
import { findBrand } from "@/lib/projects/brand";
import { defineTool, type ToolContext } from "./define-tool";
import { dataFieldsFor, dataSourceSchema, openDataSource } from "./deliverables/data-source";
import { reportMissingCharacters } from "./deliverables/missing-characters";
import { outputName } from "./deliverables/output-name";
import { chartForm } from "./forms/data-forms";

const label = z.string().max(chartLimits.labelCharacters).optional();
const column = z.string().optional();

const chartInput = z.object({
  type: z.enum(chartTypes),
  title: label,
  ...dataSourceSchema.shape,
  x: column.describe(
    "The column along the bottom, that a histogram counts, or that names a pie's slices. By default the first.",
  ),
  y: z
    .preprocess((names) => (typeof names === "string" ? [names] : names), z.array(z.string()))
    .optional()
    .describe("The columns to draw; by default those with numbers. For a heat map, the column up the side."),
  series: column.describe("A column whose values part the rows into coloured series."),
  value: column.describe("The column that colours a heat map."),
  aggregate: z.enum(["sum", "mean", "min", "max", "count"]).optional().describe("Combines rows with the same x."),
  groupDates: z.enum(datePeriods).optional().describe("Combines the dates in x, by default as sums."),
  bins: z.number().int().min(2).max(200).optional().describe("About how many bars a histogram has."),
  stacked: z.boolean().optional(),
  horizontal: z.boolean().optional().describe("Lays bars on their side, for long names."),
  logScale: z.boolean().optional(),
  xLabel: label,
  yLabel: label,
  format: z.enum(["png", "svg"]).default("png"),
  width: z.number().int().min(240).max(2000).default(720),
  height: z.number().int().min(160).max(2000).default(420),
});

async function draw(input: z.output<typeof chartInput>, context: ToolContext, outputPath: string) {
  const { format, width, height, artifactId, sheet, rows, history, sql, sources, ...options } = input;
  const { services, signal } = context;
  const { color } = await findBrand(services.db, context.conversation?.projectId);
  const data = { artifactId, sheet, rows, history, sql, sources };
  const [source] = await openDataSource(data, context, { scratchPath: outputPath });
  const request = { source, options: { ...options, color: color ?? undefined }, format, width, height, outputPath };
  return services.workers.run("writeChart", request, { signal });
}

export const generateChart = defineTool({
  name: "generate_chart",
  title: "Draw a chart",
  description:
    "Draws a chart from rows, from a table, JSON or Exodus file by id, or from SQL over files. " +
    "It is interactive in the chat, and is a PNG or SVG that a document shows with ![caption](artifact:ID). " +
    "`notes` in the result say what was summed, thinned or left out: pass them on.",
  input: chartInput,
  need: {
    words: "plot graph histogram visualise visualize",
    fieldsFor(present) {
      const { plain, others } = dataFieldsFor(present);
      return [
        ...plain,
        "x",
        "y",
        "title",
        "aggregate",
        "series",
        "groupDates",
        ...others,
        "value",
        "stacked",
        "logScale",
      ];
    },
  },
  form: chartForm,
  requires: { artifacts: true },
  preview(input, context) {
    const { services, signal } = context;
    return withScratchFile(services, async (path) => {
      const { notes } = await draw({ ...input, format: "svg" }, context, path);
      return { chart: await services.workers.run("readEmbeddedChart", { path }, { signal }), notes };
    });
  },
  async run(input, context) {
    return withScratchFile(context.services, async (outputPath) => {
      const { missingCharacters, ...drawn } = await draw(input, context, outputPath);
      const artifact = await context.save({
        bytes: createReadStream(outputPath),
        fileName: outputName(input.title || `${input.type}-chart`, input.format),
      });
      return {
        artifacts: [artifact],
        ...drawn,
        ...reportMissingCharacters(missingCharacters, "An SVG uses the reader's own fonts, and may show them."),
      };
    });
  },
});
