import { type Chart, chartLimits, type DatePeriod } from "@/lib/contract/chart";
import { AppError } from "@/lib/errors";
import { lostCharacters } from "../table/find-sheet";
import { formatDate } from "../table/parse-date";
import type { Table } from "../table/read-table";
import { LOST } from "../text/text-chunks";
import { buildPie } from "./build-pie";
import { type ChartColumn, findColumn, findNumberColumns, readColumns, shorten } from "./chart-columns";
import { groupDates } from "./group-dates";
import {
  type Aggregate,
  aggregatePoints,
  aggregates,
  inSeries,
  makeBins,
  type Point,
  thinCloud,
  thinLine,
} from "./reduce-marks";

/** `x`, `y`, `series` and `value` name columns. */
export type ChartOptions = Pick<Chart, "type" | "stacked" | "horizontal" | "logScale" | "color"> & {
  title?: string;
  x?: string;
  y?: string[];
  series?: string;
  value?: string;
  aggregate?: Aggregate;
  groupDates?: DatePeriod;
  bins?: number;
  xLabel?: string;
  yLabel?: string;
};

export type Plot = Pick<Chart, "x" | "y" | "legend" | "series" | "marks">;
export type Build = (columns: ChartColumn[], options: ChartOptions, notes: string[]) => Plot;

const MAX_LINE_POINTS = 4000;
const MAX_HEAT_MAP_CELLS_ACROSS = 100;

const count = (number: number) => number.toLocaleString("en");
const axisOf = ({ label, scale }: ChartColumn) => ({ label, scale });

function refuse(message: string): never {
  throw new AppError("invalid_request", message);
}

function checkCount(found: number, limit: number, what: string, advice: string) {
  if (found > limit)
    throw new AppError(
      "limit_exceeded",
      `The chart would have ${count(found)} ${what}; the limit is ${limit}. ${advice}`,
    );
}

/** The points of each series: one for each of `ys`, parted further by the column `options.series`. */
function collectSeries(
  x: ChartColumn,
  ys: ChartColumn[],
  groups: ChartColumn | undefined,
  options: ChartOptions,
  notes: string[],
) {
  const series = new Map<string, Point[]>();
  let skipped = 0;
  for (const column of ys) {
    for (const [row, y] of column.values.entries()) {
      const at = x.values[row];
      if (at === undefined || typeof y !== "number" || (options.logScale && options.type !== "histogram" && y <= 0)) {
        skipped++;
        continue;
      }
      const value = groups?.values[row] ?? "(blank)";
      const group = groups?.scale === "date" && typeof value === "number" ? formatDate(value) : String(value);
      const name = !groups ? column.label : ys.length > 1 ? shorten(`${group}: ${column.label}`) : group;
      if (!series.has(name)) series.set(name, []);
      series.get(name)?.push({ x: at, y });
    }
  }
  if (series.size === 0) refuse("The data has no numbers to draw.");
  checkCount(series.size, chartLimits.series, "series", "Name fewer columns in `y`, or another in `series`.");
  const reason = options.logScale ? "empty, unreadable or not above zero" : "empty or unreadable";
  if (skipped > 0) notes.push(`Left out ${count(skipped)} of the values, as ${reason}.`);
  return series;
}

const countColumn = ({ values }: ChartColumn): ChartColumn => ({
  name: "Count",
  label: "Count",
  scale: "number",
  values: values.map(() => 1),
});

const buildSeriesChart: Build = (columns, options, notes) => {
  const groups = options.series ? findColumn(columns, options.series) : undefined;
  const across = options.x
    ? findColumn(columns, options.x)
    : (columns.find((column) => column !== groups) ?? refuse("The data has one column."));
  const x = options.groupDates ? groupDates(across, options.groupDates) : across;
  const numbers = options.aggregate === "count" ? [] : findNumberColumns(columns, options.y ?? [], [across, groups]);
  const isCounted = options.aggregate === "count" || (numbers.length === 0 && options.type === "bar");
  const ys = isCounted ? [countColumn(x)] : numbers;
  const series = collectSeries(x, ys, groups, options, notes);
  const isStacked = options.type === "area" && options.stacked;
  const aggregate =
    options.aggregate ?? (options.type === "bar" || isStacked || options.groupDates ? "sum" : undefined);

  const places = new Set([...series.values()].flatMap((points) => points.map((point) => point.x))).size;
  const limit = Math.floor(chartLimits.marks / series.size);
  if (options.type === "bar" || x.scale === "category") {
    checkCount(
      places,
      chartLimits.categories,
      `places along "${x.name}"`,
      x.scale === "date"
        ? "Set `groupDates`, or use a line chart."
        : "Use a line chart or a histogram over numbers or dates.",
    );
  }
  // Stacked areas must share their places, so they cannot each keep their own peaks.
  const bins =
    isStacked && places > limit
      ? makeBins(
          x.values.filter((value) => typeof value === "number"),
          limit / 2,
        )
      : undefined;

  const marks = [...series].flatMap(([name, given]) => {
    let points = aggregate ? aggregatePoints(given, aggregate) : given;
    if (points.length < given.length && !options.aggregate && !isCounted)
      notes.push(`Rows with the same ${options.groupDates ?? `"${x.name}"`} were added up.`);
    if (x.scale !== "category") points = points.toSorted((a, b) => Number(a.x) - Number(b.x));
    const whole = points.length;
    if (bins)
      points = aggregatePoints(
        points.map((point) => ({ ...point, x: bins.startOf(Number(point.x)) })),
        "mean",
      );
    else if (options.type === "scatter") points = thinCloud(points, Math.floor(limit / 2), options.logScale);
    else points = thinLine(points, Math.min(limit, MAX_LINE_POINTS));
    const how = bins
      ? "as means"
      : options.type === "scatter"
        ? "as an even sample with the outliers"
        : "with every peak";
    if (points.length < whole)
      notes.push(`"${name}" has ${count(whole)} points, drawn as ${count(points.length)}, ${how}.`);
    return inSeries(points, name);
  });
  const label = ys.length === 1 ? (ys[0]?.label ?? "") : "";
  return {
    x: axisOf(x),
    y: { label, scale: "number" },
    legend: groups?.label ?? "",
    series: [...series.keys()],
    marks,
  };
};

const buildHistogram: Build = (columns, options, notes) => {
  const groups = options.series ? findColumn(columns, options.series) : undefined;
  const named = options.x ? [options.x] : (options.y ?? []);
  const ys = findNumberColumns(columns, named, [groups]).slice(0, Math.max(1, named.length));
  const series = collectSeries(
    countColumn(ys[0] ?? refuse("A histogram needs a column of numbers.")),
    ys,
    groups,
    options,
    notes,
  );
  const values = [...series.values()].flatMap((points) => points.map(({ y }) => y));
  const bins = makeBins(values, options.bins ?? Math.min(50, Math.max(10, Math.ceil(2 * Math.sqrt(values.length)))));
  const marks = [...series].flatMap(([name, points]) => {
    const counts = aggregatePoints(
      points.map(({ y }) => ({ x: bins.startOf(y), y })),
      "count",
    );
    return inSeries(counts, name).map((mark) => ({
      ...mark,
      end: Number((Number(mark.x) + bins.step).toPrecision(14)),
    }));
  });
  const label = ys.length === 1 ? (ys[0]?.label ?? "") : "";
  return {
    x: { label, scale: "number" },
    y: { label: "Count", scale: "number" },
    legend: groups?.label ?? "",
    series: [...series.keys()],
    marks,
  };
};

function heatMapPlaces(column: ChartColumn, { bins = 50 }: ChartOptions, notes: string[]) {
  const distinct = [...new Set(column.values)].filter((value) => value !== undefined);
  if (distinct.length <= MAX_HEAT_MAP_CELLS_ACROSS) return column.values;
  if (column.scale === "category")
    checkCount(distinct.length, MAX_HEAT_MAP_CELLS_ACROSS, `places along "${column.name}"`, "Choose another column.");
  const { startOf } = makeBins(distinct.map(Number), Math.min(bins, MAX_HEAT_MAP_CELLS_ACROSS));
  notes.push(`"${column.name}" was grouped into ranges, each named by its start.`);
  return column.values.map((value) => (value === undefined ? value : startOf(Number(value))));
}

const buildHeatMap: Build = (columns, options, notes) => {
  const needed = "A heat map needs the columns `x` and `y`, and takes its colours from `value`.";
  const x = options.x ? findColumn(columns, options.x) : (columns[0] ?? refuse(needed));
  const y = options.y?.[0]
    ? findColumn(columns, options.y[0])
    : (columns.find((column) => column !== x) ?? refuse(needed));
  const [measured] =
    options.aggregate === "count" ? [] : findNumberColumns(columns, options.value ? [options.value] : [], [x, y]);
  const value = measured ?? countColumn(x);
  const [xs, ys] = [heatMapPlaces(x, options, notes), heatMapPlaces(y, options, notes)];
  const cells = new Map<string, { x: string | number; y: string | number; values: number[] }>();
  for (const [row, number] of value.values.entries()) {
    const [atX, atY] = [xs[row], ys[row]];
    if (atX === undefined || atY === undefined || typeof number !== "number") continue;
    const key = JSON.stringify([atX, atY]);
    if (!cells.has(key)) cells.set(key, { x: atX, y: atY, values: [] });
    cells.get(key)?.values.push(number);
  }
  if (cells.size === 0) refuse("The data has no numbers to draw.");
  const aggregate = measured ? (options.aggregate ?? "mean") : "count";
  if (measured && !options.aggregate && [...cells.values()].some(({ values }) => values.length > 1))
    notes.push("A cell shows the mean of its rows.");
  const marks = [...cells.values()].map(({ values, ...cell }) => ({ ...cell, value: aggregates[aggregate](values) }));
  return { x: axisOf(x), y: axisOf(y), legend: value.label, series: [], marks };
};

/** Chooses the columns, and sums or thins the rows down to what a picture can show. `notes` say what was done. */
export function buildChart(table: Table, options: ChartOptions): { chart: Chart; notes: string[] } {
  if (table.rows.length === 0) refuse("The data has no rows.");
  const { type, title = "", stacked, horizontal, logScale, color } = options;
  if (logScale && stacked) refuse("A stacked chart cannot have a logarithmic scale.");
  if (options.groupDates && (type === "histogram" || type === "heatmap"))
    refuse(`A ${type} does not take \`groupDates\`.`);
  const builds: Record<string, Build> = {
    histogram: buildHistogram,
    heatmap: buildHeatMap,
    pie: buildPie(buildSeriesChart),
  };
  const notes = [...table.notes];
  const plot = (builds[type] ?? buildSeriesChart)(readColumns(table, notes), options, notes);
  plot.x.label = options.xLabel ?? plot.x.label;
  plot.y.label = options.yLabel ?? plot.y.label;
  const damaged =
    table.isLossy &&
    [plot.x.label, plot.y.label, plot.legend, ...(plot.series.length > 1 ? plot.series : [])].find((label) =>
      label.includes(LOST),
    );
  if (damaged) throw lostCharacters(`The name "${damaged}"`);
  return { chart: { type, title, ...plot, stacked, horizontal, logScale, color }, notes: [...new Set(notes)] };
}
