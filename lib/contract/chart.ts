import { z } from "zod";
import { chartLimits } from "./limits";

export const chartTypes = ["line", "bar", "scatter", "area", "histogram", "heatmap", "pie"] as const;

export const datePeriods = ["day", "week", "month", "quarter", "year"] as const;
export type DatePeriod = (typeof datePeriods)[number];

export { chartLimits };

const label = z.string().max(chartLimits.labelCharacters);
const position = z.union([z.number(), label]);
/** Dates are in milliseconds since 1970. */
const axis = z.object({ label, scale: z.enum(["number", "date", "category"]) });

/** A chart with its data summed up and ready to draw. It holds no expression and no address. */
export const chartSchema = z.object({
  type: z.enum(chartTypes),
  title: label,
  x: axis,
  y: axis,
  /** Heads the legend. */
  legend: label,
  series: z.array(label).max(chartLimits.series),
  /** `end` closes a histogram's bin; `value` colours a heat map's cell. */
  marks: z
    .array(
      z.object({
        x: position,
        y: position,
        series: label.optional(),
        end: z.number().optional(),
        value: z.number().optional(),
      }),
    )
    .max(chartLimits.marks),
  stacked: z.boolean().optional(),
  horizontal: z.boolean().optional(),
  logScale: z.boolean().optional(),
  /** Of the first series. */
  color: z
    .string()
    .regex(/^#[0-9a-f]{6}$/i)
    .optional(),
});
export type Chart = z.infer<typeof chartSchema>;
export type ChartMark = Chart["marks"][number];
