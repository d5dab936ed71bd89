import type { Chart } from "@/lib/contract/chart";
import type { ChartLook } from "./chart-spec";
import { textReference } from "./chart-texts";

/** The labels of narrower slices would run into each other. */
const SMALLEST_LABELLED_SHARE = 0.03;

/** The slices, clockwise from the top, each with its share beside it. */
export function pieLayers(chart: Chart, look: ChartLook, palette: string[], ink: string) {
  const total = chart.marks.reduce((sum, { y }) => sum + Number(y), 0);
  const radius = (margin: number) => ({ expr: `min(width, height) / 2 - ${margin}` });
  const encoding = { theta: { field: "y", type: "quantitative", stack: true }, order: { field: "order" } };
  const isNarrow = look.width < 480;
  const legend = {
    title: textReference(chart, "legend"),
    orient: isNarrow ? "bottom" : "right",
    columns: isNarrow ? 3 : 1,
  };
  const share = `datum.y / ${total}`;
  return [
    {
      mark: {
        type: "arc",
        outerRadius: radius(26),
        stroke: look.isDark ? "#1b1f1e" : "white",
        tooltip: { content: "data" },
      },
      encoding: {
        ...encoding,
        color: { field: "series", type: "nominal", scale: { domain: chart.series, range: palette }, legend },
      },
    },
    {
      transform: [{ calculate: `${share} < ${SMALLEST_LABELLED_SHARE} ? '' : format(${share}, '.0%')`, as: "share" }],
      mark: { type: "text", radius: radius(8), fill: ink, fontSize: 12 },
      encoding: { ...encoding, text: { field: "share" } },
    },
  ];
}
