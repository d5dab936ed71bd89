import { type PointerEvent, useMemo, useState } from "react";
import { cn } from "@/components/ui/cn";
import { formatPlotDate, formatPlotNumber, makeScale } from "./plot-scale";
import { useElementSize } from "./use-element-size";

type Point = [x: number, y: number];

type LinePlotProps = {
  /** The accessible name. */
  label: string;
  /** Each is drawn in the order of its points. Points that are not finite are left out. */
  series: { name: string; points: Point[] }[];
  xLabel: string;
  /** x is in milliseconds since 1970. */
  xIsDate?: boolean;
  /** A vertical line, such as the current time. */
  markerX?: number;
  /** Called on a click, with the index of the nearest point of the first series. */
  onPick?(index: number): void;
  /** Must give it a height. */
  className?: string;
};

const COLOURS = ["var(--accent)", "var(--danger)", "var(--info)", "var(--warning)"];
const MARGIN = { top: 8, right: 20, bottom: 22 };
const LABEL_CHARACTER_WIDTH = 6.6;

/** After the colours run out, they come again as dashed lines. */
const strokeOf = (index: number) => ({
  stroke: COLOURS[index % COLOURS.length],
  strokeDasharray: index < COLOURS.length ? undefined : "5 3",
});

const isFinitePoint = (point: Point) => point.every(Number.isFinite);

/** A small line plot whose legend reads out the values under the pointer. */
export function LinePlot({ label, series, xLabel, xIsDate, markerX, onPick, className }: LinePlotProps) {
  const { ref, width, height } = useElementSize();
  const [pointerX, setPointerX] = useState<number>();

  const plot = useMemo(() => {
    const points = series.flatMap((line) => line.points.filter(isFinitePoint));
    const xScale = makeScale(
      points.map(([x]) => x),
      Math.max(2, width / 120),
      xIsDate,
    );
    const yScale = makeScale(
      points.map(([, y]) => y),
      Math.max(2, height / 45),
    );
    const left = 12 + LABEL_CHARACTER_WIDTH * Math.max(2, ...yScale.ticks.map((tick) => tick.label.length));
    const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
    const toX = (x: number) => left + ((x - xScale.min) / (xScale.max - xScale.min)) * (right - left);
    const toY = (y: number) => bottom - ((y - yScale.min) / (yScale.max - yScale.min)) * (bottom - MARGIN.top);
    const paths = series.map((line) => {
      const steps = line.points.filter(isFinitePoint).map(([x, y]) => `${toX(x).toFixed(1)} ${toY(y).toFixed(1)}`);
      // The closing stroke of no length shows a lone point as a dot.
      return steps.length > 0 ? `M${steps.join("L")}h0` : "";
    });
    return { xScale, yScale, left, right, bottom, toX, toY, paths };
  }, [series, width, height, xIsDate]);
  const { left, right, bottom, toX, toY } = plot;

  const offsetOf = (event: PointerEvent) => event.clientX - event.currentTarget.getBoundingClientRect().left;
  const nearest = (points: Point[], pixel: number) => {
    const distances = points.map(([x]) => Math.abs(toX(x) - pixel));
    return distances.indexOf(distances.filter(Number.isFinite).reduce((a, b) => Math.min(a, b), Infinity));
  };
  const readings = series.map(({ points }) => (pointerX === undefined ? undefined : points[nearest(points, pointerX)]));
  const readX = readings.find(Boolean)?.[0];

  return (
    <figure className={cn("flex min-w-0 flex-col gap-1 text-[0.6875rem] tabular-nums", className)}>
      <div ref={ref} className="relative min-h-0 flex-1">
        {width > 0 && (
          <svg
            role="img"
            aria-label={label}
            className={cn("absolute inset-0 size-full overflow-visible fill-muted", onPick && "cursor-pointer")}
            onPointerMove={(event) => setPointerX(offsetOf(event))}
            onPointerLeave={() => setPointerX(undefined)}
            onPointerDown={(event) => onPick?.(Math.max(0, nearest(series[0]?.points ?? [], offsetOf(event))))}
          >
            {plot.yScale.ticks.map(({ value, label }) => (
              <g key={value} transform={`translate(0 ${toY(value)})`}>
                <line x1={left} x2={right} className="stroke-line" />
                <text x={left - 6} dy="0.35em" textAnchor="end">
                  {label}
                </text>
              </g>
            ))}
            <line x1={left} x2={right} y1={bottom} y2={bottom} className="stroke-line-strong" />
            {plot.xScale.ticks.map(({ value, label }) => (
              <g key={value} transform={`translate(${toX(value)} ${bottom})`}>
                <line y2={4} className="stroke-line-strong" />
                <text y={16} textAnchor={toX(value) > right - 16 && xIsDate ? "end" : "middle"}>
                  {label}
                </text>
              </g>
            ))}
            {markerX !== undefined && (
              <line x1={toX(markerX)} x2={toX(markerX)} y1={MARGIN.top} y2={bottom} className="stroke-muted" />
            )}
            {series.map(({ name, points }, index) => {
              const reading = readings[index];
              return (
                <g key={name} {...strokeOf(index)} strokeLinecap="round" strokeLinejoin="round">
                  <path d={plot.paths[index]} fill="none" strokeWidth={points.length === 1 ? 6 : 1.5} />
                  {reading && isFinitePoint(reading) && (
                    <circle
                      cx={toX(reading[0])}
                      cy={toY(reading[1])}
                      r={3.5}
                      strokeWidth={2}
                      className="fill-surface"
                    />
                  )}
                </g>
              );
            })}
          </svg>
        )}
      </div>
      <figcaption className="flex flex-wrap justify-center gap-x-4 text-muted">
        <span>
          {xLabel}
          {readX !== undefined && <Reading>{xIsDate ? formatPlotDate(readX) : formatPlotNumber(readX)}</Reading>}
        </span>
        {series.map(({ name }, index) => (
          <span key={name} className="inline-flex min-w-0 items-center">
            <svg aria-hidden className="mr-1.5 h-1 w-4 shrink-0">
              <line x2={16} y1={2} y2={2} strokeWidth={2} {...strokeOf(index)} />
            </svg>
            <span className="truncate">{name}</span>
            {readings[index] && <Reading>{formatPlotNumber(readings[index][1])}</Reading>}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}

function Reading({ children }: { children: string }) {
  return <span className="ml-1.5 font-medium text-ink">{children}</span>;
}
