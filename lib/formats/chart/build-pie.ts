import { chartLimits } from "@/lib/contract/chart";
import { AppError } from "@/lib/errors";
import { formatDate } from "../table/parse-date";
import type { Build } from "./build-chart";

/** A pie is the bars of one series, largest first, each in a colour of its own. */
export const buildPie =
  (buildBars: Build): Build =>
  (columns, options, notes) => {
    const bars = buildBars(columns, { ...options, type: "bar", logScale: false }, notes);
    if (bars.series.length > 1) {
      const names = bars.series.map((name) => `"${name}"`).join(", ");
      throw new AppError(
        "invalid_request",
        `A pie shows one series, not ${names}. Name one column in \`y\`, and no \`series\`.`,
      );
    }
    if (bars.marks.some(({ y }) => Number(y) < 0) || bars.marks.every(({ y }) => y === 0)) {
      throw new AppError("invalid_request", "A pie cannot show values below zero, or only zeros. Use a bar chart.");
    }
    const slices = bars.marks
      .map(({ x, y }) => ({ x: bars.x.scale === "date" ? formatDate(Number(x)) : String(x), y: Number(y) }))
      .sort((a, b) => b.y - a.y);
    if (slices.length > chartLimits.series) {
      const rest = slices.splice(chartLimits.series - 1);
      slices.push({ x: `${rest.length} others`, y: rest.reduce((sum, { y }) => sum + y, 0) });
      notes.push(`The ${rest.length} smallest slices are drawn as one.`);
    }
    const marks = slices.map((slice) => ({ ...slice, series: slice.x }));
    return {
      x: { ...bars.x, scale: "category" },
      y: bars.y,
      legend: bars.x.label,
      series: slices.map(({ x }) => x),
      marks,
    };
  };
