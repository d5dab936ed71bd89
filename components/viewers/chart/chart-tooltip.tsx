import type { Chart, ChartMark } from "@/lib/contract/chart";
import { formatDate } from "@/lib/formats/table/parse-date";

export type Hover = { mark: ChartMark; left: number; top: number; isRight: boolean; isLow: boolean };

const numbers = new Intl.NumberFormat(undefined, { maximumSignificantDigits: 8, useGrouping: "min2" });

function formatValue(value: string | number, scale: Chart["x"]["scale"] = "number") {
  if (typeof value === "string") return value;
  if (scale === "date") return formatDate(Number(value)).replace("T", " ");
  return value !== 0 && Math.abs(value) < 1e-4 ? value.toExponential(4) : numbers.format(value);
}

/** A mark's values, each under its name. */
export function describeMark(chart: Chart, mark: ChartMark): [name: string, value: string][] {
  const x = formatValue(mark.x, chart.x.scale);
  const facts: [string, string][] = [
    [chart.x.label || "x", mark.end === undefined ? x : `${x} to ${formatValue(mark.end)}`],
    [chart.y.label || "Value", formatValue(mark.y, chart.y.scale)],
  ];
  if (mark.value !== undefined) facts.push([chart.legend, formatValue(mark.value)]);
  if (mark.series !== undefined && chart.series.length > 1) facts.unshift([chart.legend || "Series", mark.series]);
  return facts;
}

export function ChartTooltip({ chart, hover }: { chart: Chart; hover: Hover }) {
  const { left, top, isRight, isLow } = hover;
  const translate = `${isRight ? "calc(-100% - 12px)" : "12px"} ${isLow ? "calc(-100% - 12px)" : "12px"}`;
  return (
    <div
      role="tooltip"
      className="floating pointer-events-none absolute w-max max-w-64 px-2.5 py-1.5 text-xs"
      style={{ left, top, translate }}
    >
      {describeMark(chart, hover.mark).map(([name, value]) => (
        <p key={`${name} ${value}`} className="flex justify-between gap-3">
          <span className="truncate text-muted">{name}</span>
          <span className="truncate font-medium tabular-nums">{value}</span>
        </p>
      ))}
    </div>
  );
}
