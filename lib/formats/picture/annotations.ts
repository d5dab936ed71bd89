import { measureEms } from "../fonts";
import type { Orientation } from "./camera-presets";
import { formatNumber } from "./format-number";
import type { LegendText } from "./legend";

export type Swatch = { color: string; label: string };

/** What is written around a picture. */
export type Annotations = {
  title: string;
  caption: string;
  legend?: LegendText;
  swatches?: Swatch[];
  /** How long one unit of the scene's positions is, and in what. */
  length: { perUnit: number; unit?: string };
  /** Lines of text at points of the scene, each within a circle of that radius there if it can be. */
  labels?: { at: number[]; radius: number; width: number; lines: string[] }[];
};

/** The annotations are laid out on a page of at least 1600 × 1200 units, whatever the picture's size. */
export const PAGE = { width: 1600, height: 1200, margin: 48, header: 140, footer: 170 };
const [INK, MUTED] = ["#1f2422", "#5f6562"];
const AXIS_COLORS = ["#c0392b", "#2f7d4f", "#2563b0"];
const KEY_ROWS = 3;

/** XML cannot hold control characters. */
const escapeXml = (words: string) =>
  words
    .toWellFormed()
    .replace(/[\p{Cc}\ufffe\uffff]/gu, " ")
    .replace(/[<>&]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function shorten(words: string, ems: number): string {
  const kept = [...words].slice(0, 300);
  if (measureEms(words.slice(0, 600)) <= ems) return words;
  while (kept.length > 0 && measureEms(kept.join("")) > ems - 1) kept.pop();
  return `${kept.join("")}…`;
}

const text = (words: string, x: number, y: number, size: number, more = "") =>
  `<text x="${x}" y="${y}" font-size="${size}" ${more}>${escapeXml(words)}</text>`;
const CENTRED = 'text-anchor="middle"';

function drawColorBar({ title, stops, ticks }: LegendText, middle: number, top: number) {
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

function drawKey(swatches: Swatch[], middle: number, top: number, room: number) {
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

function drawAxes({ right, up }: Orientation, x: number, y: number) {
  return AXIS_COLORS.map((color, axis) => {
    const [dx, dy] = [right.getComponent(axis), -up.getComponent(axis)];
    if (Math.hypot(dx, dy) < 0.05) return "";
    const name = text("XYZ"[axis]!, x + 72 * dx, y + 72 * dy + 8, 24, `${CENTRED} fill="${color}" font-weight="bold"`);
    return `<path d="M${x} ${y}l${52 * dx} ${52 * dy}" stroke="${color}" stroke-width="4" stroke-linecap="round"/>${name}`;
  });
}

/** A round length of at most 220 units of the page. */
function drawScaleBar(pagePerLength: number, unit: string | undefined, right: number, y: number) {
  const most = 220 / pagePerLength;
  const decade = 10 ** Math.floor(Math.log10(most));
  const length = decade * ([5, 2].find((multiple) => multiple * decade <= most) ?? 1);
  const width = length * pagePerLength;
  const label = text([formatNumber(length), unit].join(" "), right - width / 2, y + 34, 24, CENTRED);
  return `<path d="M${right - width} ${y - 12}v12h${width}v-12" fill="none" stroke="${INK}" stroke-width="3"/>${label}`;
}

/** `zoom` is pixels for each unit of the page; `scale` and `project` lead from the scene to pixels. */
type Placement = {
  width: number;
  height: number;
  zoom: number;
  orientation: Orientation;
  scale: number;
  project(point: number[]): ArrayLike<number>;
};

function drawLabels(labels: NonNullable<Annotations["labels"]>, { zoom, scale, project }: Placement) {
  return labels.flatMap(({ at, radius, width, lines }) => {
    const [x, y] = [project(at)[0]! / zoom, project(at)[1]! / zoom];
    const [room, headroom] = [(0.92 * width * scale) / zoom, (2 * radius * scale) / zoom];
    const size = Math.max(13, Math.min(26, headroom / (1.3 * lines.length), room / Math.max(...lines.map(measureEms))));
    if (headroom < size || room < 2.5 * size) return [];
    const shown = lines.slice(0, Math.max(1, Math.floor(headroom / (1.25 * size))));
    const halo = `${CENTRED} stroke="white" stroke-width="${size / 4}" stroke-linejoin="round"`;
    return shown.map((line, row) => {
      const place = [
        shorten(line, Math.max(room / size, 5)),
        x,
        y + size * (1.25 * (row - (shown.length - 1) / 2) + 0.35),
        size,
      ] as const;
      return text(...place, halo) + text(...place, `${CENTRED} fill="${row === 0 ? INK : MUTED}"`);
    });
  });
}

/** A transparent SVG of the picture's size. */
export function drawAnnotations(
  { title, caption, legend, swatches, length, labels = [] }: Annotations,
  placement: Placement,
) {
  const { zoom, orientation, scale } = placement;
  const [width, height] = [placement.width / zoom, placement.height / zoom];
  const [room, top] = [width - 2 * PAGE.margin, height - PAGE.footer];
  // Seen at an angle, no length of the model is true on the page.
  const isTrueToScale = orientation.back.toArray().some((part) => Math.abs(part) > 0.999);
  const parts = [
    text(shorten(title, room / 36), PAGE.margin, 62, 34, 'font-weight="bold"'),
    text(shorten(caption, room / 26), PAGE.margin, 102, 26, `fill="${MUTED}"`),
    legend ? drawColorBar(legend, width / 2, top) : drawKey(swatches ?? [], width / 2, top, width - 600),
    drawAxes(orientation, PAGE.margin + 56, height - 76),
    isTrueToScale ? drawScaleBar(scale / zoom / length.perUnit, length.unit, width - PAGE.margin, height - 76) : "",
    drawLabels(labels, placement),
  ];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${placement.width}" height="${placement.height}"
    viewBox="0 0 ${width} ${height}" font-family="Noto Sans, sans-serif" fill="${INK}">${parts.flat().join("")}</svg>`;
}
