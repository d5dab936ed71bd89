import { measureEms } from "../fonts";
import type { LegendText } from "./legend";
import { CENTRED, INK, shorten, text } from "./svg-text";

export type Swatch = { color: string; label: string };

const KEY_ROWS = 3;

export function drawColorBar({ title, stops, ticks }: LegendText, middle: number, top: number) {
  const [width, left] = [760, middle - 380];
  const heading = text(shorten(title, 32), middle, top + 50, 28, `${CENTRED} font-weight="bold"`);
  if (stops.length === 0) return heading + text(ticks[0] ?? "", middle, top + 92, 28, CENTRED);
  const gradient = stops.map((color, at) => `<stop offset="${at / (stops.length - 1)}" stop-color="${color}"/>`);
  const marks = ticks.map((tick, at) => {
    const x = left + (width * at) / (ticks.length - 1);
    return `<path d="M${x} ${top + 92}v9" stroke="${INK}" stroke-width="2"/>${text(tick, x, top + 130, 26, CENTRED)}`;
  });
  return `${heading}<linearGradient id="bar">${gradient.join("")}</linearGradient>
    <rect x="${left}" y="${top + 66}" width="${width}" height="26" fill="url(#bar)"/>${marks.join("")}`;
}

export function drawKey(swatches: Swatch[], middle: number, top: number, room: number) {
  const rows: (Swatch & { width: number })[][] = [[]];
  const widthOf = (row: { width: number }[]) => row.reduce((sum, { width }) => sum + width, 0);
  for (const { color, label } of swatches.slice(0, 60)) {
    const short = shorten(label, 14);
    const entry = { color, label: short, width: 62 + 24 * measureEms(short) };
    if (widthOf([...rows.at(-1)!, entry]) > room) rows.push([]);
    rows.at(-1)!.push(entry);
  }
  const shown = rows.slice(0, KEY_ROWS);
  const left = swatches.length - shown.flat().length;
  if (left > 0) shown.at(-1)!.splice(-1, 1, { color: "none", label: `and ${left + 1} more`, width: 200 });
  return shown.flatMap((row, line) =>
    row.map(({ color, label }, at) => {
      const [x, y] = [middle - widthOf(row) / 2 + widthOf(row.slice(0, at)), top + 106 - 18 * shown.length + 36 * line];
      return `<rect x="${x}" y="${y - 20}" width="22" height="22" rx="4" fill="${color}"/>${text(label, x + 32, y, 24)}`;
    }),
  );
}
