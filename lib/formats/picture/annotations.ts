import type { Orientation } from "./camera-presets";
import { drawLabels, type Label } from "./draw-labels";
import { drawColorBar, drawKey, type Swatch } from "./draw-legend";
import { formatNumber } from "./format-number";
import type { LegendText } from "./legend";
import { CENTRED, INK, MUTED, shorten, text } from "./svg-text";

/** What is written around a picture. */
export type Annotations = {
  title: string;
  caption: string;
  legend?: LegendText;
  swatches?: Swatch[];
  /** How long one unit of the scene's positions is, and in what. */
  length: { perUnit: number; unit?: string };
  labels?: Label[];
};

/** The annotations are laid out on a page of at least 1600 × 1200 units, whatever the picture's size. */
export const PAGE = { width: 1600, height: 1200, margin: 48, header: 140, footer: 170 };
const AXIS_COLORS = ["#c0392b", "#2f7d4f", "#2563b0"];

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
export type Placement = {
  width: number;
  height: number;
  zoom: number;
  orientation: Orientation;
  scale: number;
  project(point: number[]): ArrayLike<number>;
};

/** A transparent SVG of the picture's size, and how many labels found no room in it. */
export function drawAnnotations(
  { title, caption, legend, swatches, length, labels = [] }: Annotations,
  placement: Placement,
) {
  const { zoom, orientation, scale } = placement;
  const [width, height] = [placement.width / zoom, placement.height / zoom];
  const [room, top] = [width - 2 * PAGE.margin, height - PAGE.footer];
  // Seen at an angle, no length of the model is true on the page.
  const isTrueToScale = orientation.back.toArray().some((part) => Math.abs(part) > 0.999);
  const drawnLabels = drawLabels(labels, placement);
  const parts = [
    text(shorten(title, room / 36), PAGE.margin, 62, 34, 'font-weight="bold"'),
    text(shorten(caption, room / 26), PAGE.margin, 102, 26, `fill="${MUTED}"`),
    legend ? drawColorBar(legend, width / 2, top) : drawKey(swatches ?? [], width / 2, top, width - 600),
    drawAxes(orientation, PAGE.margin + 56, height - 96),
    isTrueToScale ? drawScaleBar(scale / zoom / length.perUnit, length.unit, width - PAGE.margin, height - 76) : "",
    drawnLabels,
  ];
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${placement.width}" height="${placement.height}"
    viewBox="0 0 ${width} ${height}" font-family="Noto Sans, sans-serif" fill="${INK}">${parts.flat().join("")}</svg>`;
  return { svg, unlabelled: labels.length - drawnLabels.length };
}
