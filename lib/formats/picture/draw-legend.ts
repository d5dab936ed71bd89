import { measureEms } from "../fonts";
import { roundTicks } from "./format-number";
import type { LegendText } from "./legend";
import { CENTRED, INK, MUTED, shorten, text } from "./svg-text";

export type Swatch = { color: string; label: string };

const KEY_ROWS = 3;

/** Round values stand under the bar, and the ends of its range beside it. */
export function drawColorBar({ title, stops, ticks, range }: LegendText, middle: number, top: number) {
  const [width, left] = [720, middle - 360];
  const heading = text(shorten(title, 32), middle, top + 50, 28, `${CENTRED} font-weight="bold"`);
  if (!range) return heading + text(ticks[0] ?? "", middle, top + 92, 28, CENTRED);
  const gradient = stops.map((color, at) => `<stop offset="${at / (stops.length - 1)}" stop-color="${color}"/>`);
  const marks = roundTicks(range).map(({ share, label }) => {
    const x = left + width * share;
    return `<path d="M${x} ${top + 92}v9" stroke="${INK}" stroke-width="2"/>${text(label, x, top + 130, 24, CENTRED)}`;
  });
  const ends =
    text(ticks[0]!, left - 14, top + 88, 24, `text-anchor="end" fill="${MUTED}"`) +
    text(ticks.at(-1)!, left + width + 14, top + 88, 24, `fill="${MUTED}"`);
  return `${heading}${ends}<linearGradient id="bar">${gradient.join("")}</linearGradient>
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
