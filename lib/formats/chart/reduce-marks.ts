import type { ChartMark } from "@/lib/contract/chart";

export const aggregates = {
  sum: (values: number[]) => values.reduce((sum, value) => sum + value, 0),
  mean: (values: number[]): number => aggregates.sum(values) / values.length,
  min: (values: number[]) => values.reduce((least, value) => Math.min(least, value)),
  max: (values: number[]) => values.reduce((most, value) => Math.max(most, value)),
  count: (values: number[]) => values.length,
};
export type Aggregate = keyof typeof aggregates;

export type Point = { x: number | string; y: number };

/** One point for each x, in the order of first appearance. */
export function aggregatePoints(points: Point[], aggregate: Aggregate): Point[] {
  return [...Map.groupBy(points, ({ x }) => x)].map(([x, group]) => ({
    x,
    y: aggregates[aggregate](group.map(({ y }) => y)),
  }));
}

/** Keeps a line's ends and the lowest and highest point of each stretch, so that no peak is lost. */
export function thinLine(points: Point[], limit: number): Point[] {
  if (points.length <= limit) return points;
  const stretch = Math.ceil(points.length / Math.floor(limit / 2 - 1));
  const kept = new Set([points[0], points.at(-1)]);
  for (let start = 0; start < points.length; start += stretch) {
    const group = points.slice(start, start + stretch);
    kept.add(group.reduce((low, point) => (point.y < low.y ? point : low)));
    kept.add(group.reduce((high, point) => (point.y > high.y ? point : high)));
  }
  return points.filter((point) => kept.has(point));
}

/** Round bins that cover the values. `startOf` gives the start of a value's bin. */
export function makeBins(values: number[], maxBins: number) {
  const [least, most] = [aggregates.min(values), aggregates.max(values)];
  const exact = (most - least || Math.abs(most) || 1) / maxBins;
  const power = 10 ** Math.floor(Math.log10(exact));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= exact) ?? 10);
  const start = Math.floor(least / step) * step;
  const last = Math.max(0, Math.ceil((most - start) / step - 1e-9) - 1);
  const edge = (index: number) => Number((start + index * step).toPrecision(14));
  return { step, startOf: (value: number) => edge(Math.min(last, Math.floor((value - start) / step + 1e-9))) };
}

/** Keeps the same share of each cell of a grid, so that density shows, and at least one point, so that outliers do. */
export function thinCloud(points: Point[], limit: number, logScale = false): Point[] {
  if (points.length <= limit) return points;
  const cellsAcross = Math.floor(Math.sqrt(limit / 4));
  const heightOf = ({ y }: Point) => (logScale ? Math.log(y) : y);
  const columns = makeBins(
    points.map(({ x }) => (typeof x === "number" ? x : 0)),
    cellsAcross,
  );
  const rows = makeBins(points.map(heightOf), cellsAcross);
  const cellOf = (point: Point) =>
    `${typeof point.x === "number" ? columns.startOf(point.x) : ""} ${rows.startOf(heightOf(point))}`;
  const stride = Math.ceil(points.length / (limit * 0.7));
  return [...Map.groupBy(points, cellOf).values()].flatMap((cell) => {
    const offset = Math.floor(Math.min(stride, cell.length) / 2);
    return cell.filter((_, index) => index % stride === offset);
  });
}

export const inSeries = (points: Point[], series: string): ChartMark[] => points.map((point) => ({ ...point, series }));
