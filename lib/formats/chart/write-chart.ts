import { writeFile } from "node:fs/promises";
import sharp from "sharp";
import * as vega from "vega";
import type { Chart } from "@/lib/contract/chart";
import { type DataSource, readData } from "../data/read-data";
import { findMissingCharacters, measureEms } from "../fonts";
import { buildChart, type ChartOptions } from "./build-chart";
import { createView } from "./create-view";
import { chartToXmp } from "./embedded-chart";

export type ChartRequest = {
  source: DataSource;
  options: ChartOptions;
  format: "png" | "svg";
  /** In CSS pixels. A PNG has three dots for each. */
  width: number;
  height: number;
  outputPath: string;
};

// Without a canvas, Vega guesses the width of text so generously that it cuts labels short. Its types lack this hook.
const { textMetrics } = vega as unknown as {
  textMetrics: { width(item: { fontSize?: number; limit?: number }, text: unknown): number };
};
textMetrics.width = ({ fontSize = 12, limit }, text) =>
  Math.min(measureEms(String(text ?? "")) * fontSize * 1.04, limit || Infinity);

async function drawSvg(chart: Chart, width: number, height: number) {
  const view = createView(
    chart,
    { width, height, font: "Noto Sans, sans-serif", use: "picture" },
    { renderer: "none" },
  );
  try {
    // XML cannot hold control characters.
    return (await view.toSVG()).replace(/[\p{Cc}\ufffe\uffff]/gu, " ");
  } finally {
    view.finalize();
  }
}

export async function writeChart({ source, options, format, width, height, outputPath }: ChartRequest) {
  const { chart, notes } = buildChart(await readData(source), options);
  const svg = await drawSvg(chart, width, height);
  const xmp = chartToXmp(chart);
  if (format === "svg") await writeFile(outputPath, svg.replace(/<\/svg>$/, `<metadata>${xmp}</metadata></svg>`));
  else
    await sharp(Buffer.from(svg), { density: 72 * 3 })
      .withXmp(xmp)
      .png()
      .toFile(outputPath);
  const { x, y, series } = chart;
  return {
    x: x.label,
    y: y.label,
    series,
    notes,
    missingCharacters: format === "png" ? findMissingCharacters(svg) : [],
  };
}
