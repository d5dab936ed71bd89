import type { TopLevelSpec } from "vega-lite";
import type { Chart } from "@/lib/contract/chart";
import { paletteLedBy } from "../colors";
import { textParameters, textReference } from "./chart-texts";
import { pieLayers } from "./pie-layers";

export type ChartLook = {
  width: number;
  height: number;
  font: string;
  isDark?: boolean;
  /** `preview` adds tooltips and a legend that picks series; `explore` adds zooming, which takes the wheel. */
  use: "picture" | "preview" | "explore";
};

export const isZoomable = ({ type, x }: Chart) => x.scale !== "category" && ["line", "area", "scatter"].includes(type);

const themes = {
  light: {
    ink: "#1f2328",
    muted: "#59636e",
    grid: "#e6e9ec",
    series: [
      "#2563a8",
      "#e0781f",
      "#1f9476",
      "#c8404f",
      "#8659b5",
      "#b8960c",
      "#3aa6d0",
      "#d46aa8",
      "#6d8f2a",
      "#8c5a3c",
      "#6b7785",
      "#232f5e",
    ],
  },
  dark: {
    ink: "#e9ebe7",
    muted: "#9fa8a3",
    grid: "#333a38",
    series: [
      "#6aa6ea",
      "#f0a05a",
      "#4fc7a6",
      "#ec7d89",
      "#b896e0",
      "#dcc04f",
      "#7fd3f0",
      "#eda0cc",
      "#a3c45e",
      "#c49272",
      "#a3adb8",
      "#dfe4ff",
    ],
  },
};

function numberFormat(values: number[]) {
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  if (values.every((value) => Number.isInteger(value) && value > 1000 && value < 3000)) return "d";
  return largest >= 1e9 || (largest > 0 && largest < 1e-3) ? ".4~e" : ",.10~r";
}

const DAY = 86_400_000;

/** As coarse as the dates are. */
function dateFormat(times: number[]) {
  if (!times.every((time) => time % DAY === 0)) return "%Y-%m-%d %H:%M";
  if (times.length < 2 || times.some((time) => new Date(time).getUTCDate() !== 1)) return "%Y-%m-%d";
  return times.every((time) => new Date(time).getUTCMonth() === 0) ? "%Y" : "%b %Y";
}

/** `isBanded` gives each distinct value a place of its own, as bars and cells need. */
function position(chart: Chart, field: "x" | "y", isBanded: boolean, isAcross: boolean) {
  const { scale } = chart[field];
  const values = chart.marks.map((mark) => mark[field]);
  const numbers = values.filter((value) => typeof value === "number");
  const common = { field, title: textReference(chart, field) };
  const format = scale === "number" ? { format: numberFormat(numbers) } : {};
  if (scale === "category" || isBanded) {
    const distinct = [...new Set(values)];
    const longest = scale === "date" ? 10 : Math.max(...distinct.map((value) => String(value).length));
    const isCrowded = isAcross && scale !== "number" && distinct.length * (longest + 2) > 90;
    const labels = scale === "date" ? { labelExpr: `utcFormat(datum.value, '${dateFormat(numbers)}')` } : format;
    const axis = {
      ...labels,
      labelAngle: isCrowded ? -40 : 0,
      labelOverlap: scale !== "category" || distinct.length > 40,
      ticks: false,
      grid: false,
    };
    const order = field === "y" ? "descending" : "ascending";
    return { ...common, type: "ordinal", sort: scale === "category" ? null : order, axis };
  }
  if (scale === "date") return { ...common, type: "temporal", scale: { type: "utc" }, axis: { grid: false } };
  const tickMinStep = numbers.every(Number.isInteger) ? 1 : undefined;
  const axis = {
    ...format,
    tickMinStep,
    labelExpr: "datum.value === 0 ? '0' : datum.label",
    grid: field === "y" || chart.type === "scatter",
  };
  // Room for the dots at the extremes, which a chart that zooms would cut in half.
  const margin = chart.type === "scatter" && { padding: 10, nice: false };
  if (field === "x") return { ...common, type: "quantitative", scale: { zero: false, nice: false, ...margin }, axis };
  const zero = chart.type !== "line" && chart.type !== "scatter";
  const stack = chart.stacked && zero ? "zero" : null;
  return {
    ...common,
    type: "quantitative",
    stack,
    scale: { ...(chart.logScale ? { type: "log" } : { zero }), ...margin },
    axis,
  };
}

function heatMapLayer(chart: Chart) {
  const values = chart.marks.map((mark) => mark.value ?? 0);
  const isDiverging = values.some((value) => value < 0) && values.some((value) => value > 0);
  return {
    mark: { type: "rect", tooltip: { content: "data" } },
    encoding: {
      x: position(chart, "x", true, true),
      y: position(chart, "y", true, false),
      color: {
        field: "value",
        type: "quantitative",
        title: textReference(chart, "legend"),
        scale: isDiverging ? { scheme: "redblue", reverse: true, domainMid: 0 } : { scheme: "viridis" },
        legend: { orient: "right", format: numberFormat(values) },
      },
    },
  };
}

function seriesLayers(chart: Chart, look: ChartLook, palette: string[]) {
  const { type, series, marks } = chart;
  const isSideways = type === "bar" && chart.horizontal === true;
  const x = position(chart, "x", type === "bar", !isSideways);
  const y = position(chart, "y", false, isSideways);
  const hasLegend = series.length > 1;
  const legend = {
    title: textReference(chart, "legend"),
    orient: "bottom",
    columns: Math.max(2, Math.floor(look.width / 150)),
    symbolOpacity: 1,
    symbolType: type === "line" ? "stroke" : "circle",
    symbolStrokeWidth: 3,
  };
  const color = {
    field: "series",
    type: "nominal",
    scale: { domain: series, range: palette },
    legend: hasLegend ? legend : null,
  };
  const isOverlaid = hasLegend && !chart.stacked;
  const canZoom = look.use === "explore" && isZoomable(chart);
  const canPick = look.use !== "picture" && hasLegend;

  const params = [
    ...(canPick ? [{ name: "chosen", select: { type: "point", fields: ["series"] }, bind: "legend" }] : []),
    ...(canZoom
      ? [
          {
            name: "zoom",
            select: { type: "interval", encodings: type === "scatter" ? ["x", "y"] : ["x"] },
            bind: "scales",
          },
        ]
      : []),
  ];
  const opacity = (value: number) => (canPick ? { condition: { param: "chosen", value }, value: 0.08 } : { value });
  const stacking = chart.stacked && type !== "line" ? { order: { field: "order" } } : {};
  // Plain `opacity` would make the rasteriser draw each mark on a layer of its own.
  const layer = (mark: Record<string, unknown>, shown: number, encoding: object = {}) => ({
    mark: { tooltip: { content: "data" }, opacity: 1, ...mark },
    encoding: {
      ...(isSideways ? { x: y, y: x } : { x, y }),
      color,
      [mark.type === "line" ? "strokeOpacity" : "fillOpacity"]: opacity(shown),
      ...stacking,
      ...encoding,
    },
  });
  const line = layer(
    { type: "line", strokeWidth: marks.length > 2000 ? 1.2 : 2, strokeJoin: "round", tooltip: null },
    1,
  );
  const dots = marks.length <= 40 * series.length ? [layer({ type: "circle", size: 36 }, 1)] : [];
  const grouping = isOverlaid
    ? { [isSideways ? "yOffset" : "xOffset"]: { field: "series", scale: { domain: series } } }
    : {};

  const [first, ...rest] = {
    line: [line, ...dots],
    area: [layer({ type: "area", tooltip: null }, chart.stacked ? 0.85 : 0.25), ...(chart.stacked ? [] : [line])],
    scatter: [layer({ type: "circle", size: marks.length > 1000 ? 14 : 48 }, 0.7)],
    bar: [layer({ type: "bar" }, 1, grouping)],
    histogram: [
      layer({ type: "bar", binSpacing: 1 }, isOverlaid ? 0.6 : 1, { x: { ...x, bin: "binned" }, x2: { field: "end" } }),
    ],
    heatmap: [],
    pie: [],
  }[type];
  // Unseen points catch the pointer anywhere near a line.
  const catchers =
    type === "line" || type === "area" ? [layer({ type: "circle", size: 400 }, 0, { fillOpacity: { value: 0 } })] : [];
  return [{ ...first, params }, ...rest, ...(look.use === "picture" ? [] : catchers)];
}

/** The Vega-Lite specification, for the server's pictures and the browser alike. */
export function chartSpec(chart: Chart, look: ChartLook): TopLevelSpec {
  const { ink, muted, grid, series } = themes[look.isDark ? "dark" : "light"];
  const palette = chart.color && !look.isDark ? paletteLedBy(chart.color, series) : series;
  const labels = {
    labelColor: muted,
    labelFontSize: 12,
    titleColor: ink,
    titleFontSize: 12,
    titleFontWeight: "normal",
  };
  const layers = () => {
    if (chart.type === "pie") return pieLayers(chart, look, palette, ink);
    return chart.type === "heatmap" ? [heatMapLayer(chart)] : seriesLayers(chart, look, palette);
  };
  const spec = {
    title: chart.title ? { text: textReference(chart, "title") } : undefined,
    params: textParameters(chart),
    width: look.width,
    height: look.height,
    autosize: { type: "fit", contains: "padding" },
    padding: 16,
    background: look.use === "picture" ? "white" : "transparent",
    // Vega writes into its rows.
    data: { values: chart.marks.map((mark) => ({ ...mark, order: chart.series.indexOf(mark.series ?? "") })) },
    layer: layers(),
    config: {
      font: look.font,
      // Descriptions of marks are expressions made from the labels; without them no user's text is in one.
      aria: false,
      view: { stroke: null },
      title: { anchor: "start", color: ink, fontSize: 16, offset: 14, limit: look.width - 32 },
      axis: {
        ...labels,
        gridColor: grid,
        domain: false,
        tickColor: grid,
        labelPadding: 6,
        labelFlush: false,
        titlePadding: 10,
        labelLimit: Math.min(180, look.width / 4),
        titleLimit: look.height - 80,
      },
      axisYDiscrete: { labelLimit: look.width * 0.4, maxExtent: look.width },
      axisXQuantitative: { tickCount: Math.ceil(look.width / (chart.horizontal ? 200 : 90)) },
      axisYQuantitative: { tickCount: Math.ceil(look.height / 70) },
      axisTemporal: { tickCount: Math.ceil(look.width / 110) },
      legend: { ...labels, labelLimit: 200 },
    },
  };
  // Vega-Lite's types cannot follow a specification that is put together from parts.
  return spec as TopLevelSpec;
}
