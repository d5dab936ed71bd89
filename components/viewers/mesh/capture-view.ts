import type { LegendText } from "@/lib/formats/picture/legend";

const PADDING = 16;
const STRIP_HEIGHT = 72;
const BAR_WIDTH = 260;

/** The pictures side by side on white, as a report wants it, over a strip with the legend and a caption. */
export function captureView(pictures: HTMLCanvasElement[], caption: string, legend: LegendText | undefined) {
  const picture = pictures[0]!;
  const ratio = devicePixelRatio;
  const canvas = document.createElement("canvas");
  canvas.width = picture.width * pictures.length;
  canvas.height = picture.height + (legend ? STRIP_HEIGHT + 28 : 32) * ratio;
  const context = canvas.getContext("2d")!;
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  for (const [at, each] of pictures.entries()) context.drawImage(each, at * picture.width, 0);
  context.scale(ratio, ratio);

  const [width, top, bottom] = [canvas.width / ratio, picture.height / ratio, canvas.height / ratio];
  const family = getComputedStyle(picture).fontFamily;
  context.font = `12px ${family}`;
  context.fillStyle = "#5f6562";
  context.fillText(caption, PADDING, bottom - 12, width - 2 * PADDING);
  if (!legend) return canvas;

  const barWidth = Math.min(BAR_WIDTH, width - 2 * PADDING);
  context.fillStyle = "#1f2422";
  for (const [at, tick] of legend.ticks.entries()) {
    context.textAlign = (["left", "center", "right"] as const)[at]!;
    context.fillText(tick, PADDING + (at * barWidth) / 2, top + 58);
  }
  context.textAlign = "left";
  context.font = `600 13px ${family}`;
  context.fillText(legend.title, PADDING, top + 22, width - 2 * PADDING);
  const gradient = context.createLinearGradient(PADDING, 0, PADDING + barWidth, 0);
  for (const [at, stop] of legend.stops.entries()) gradient.addColorStop(at / (legend.stops.length - 1), stop);
  context.fillStyle = gradient;
  context.fillRect(PADDING, top + 30, barWidth, 12);
  return canvas;
}
