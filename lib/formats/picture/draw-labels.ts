import { measureEms } from "../fonts";
import type { Placement } from "./annotations";
import { CENTRED, INK, MUTED, shorten, text } from "./svg-text";

/** Lines of text at a point of the scene, where there is a free circle of `radius` and a free strip of `width`. */
export type Label = { at: number[]; radius: number; width: number; lines: string[] };

type Box = { x: number; y: number; width: number; height: number };

const LINE_HEIGHT = 1.25;
const SIZES = { smallest: 13, largest: 22 };

const overlap = (a: Box, b: Box) =>
  2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;

/** The SVG of each label that has room. Small places go first, so that the label of a zone makes way for its rooms'. */
export function drawLabels(labels: Label[], { zoom, scale, project }: Placement): string[] {
  const taken: Box[] = [];
  // A larger picture has room for more labels, because smaller type can still be read in it.
  const smallest = SIZES.smallest / Math.max(1, zoom);
  return labels
    .toSorted((a, b) => a.radius - b.radius)
    .flatMap(({ at, radius, width, lines }) => {
      const [room, headroom] = [(0.92 * width * scale) / zoom, (2 * radius * scale) / zoom];
      const fitting = Math.min(headroom / (1.3 * lines.length), room / Math.max(...lines.map(measureEms)));
      const size = Math.max(smallest, Math.min(SIZES.largest, fitting));
      if (headroom < size || (size > fitting && room < 2.5 * size)) return [];
      // A name may be cut short, but a line with a number is whole or left out.
      const fits = (line: string, row: number) =>
        LINE_HEIGHT * size * (row + 1) <= headroom && size * measureEms(line) <= 1.05 * room;
      const shown = lines
        .filter((line, row) => row === 0 || fits(line, row))
        .map((line) => shorten(line, Math.max((1.06 * room) / size, 5)));

      const [x, y] = [project(at)[0]! / zoom, project(at)[1]! / zoom];
      const extent = { width: size * Math.max(...shown.map(measureEms)), height: LINE_HEIGHT * size * shown.length };
      const box = [0, 1.1, -1.1]
        .filter((shift) => shift === 0 || 3.2 * extent.height <= headroom)
        .map((shift) => ({ x, y: y + shift * extent.height, ...extent }))
        .find((place) => !taken.some((other) => overlap(place, other)));
      if (!box) return [];
      taken.push(box);

      const halo = `${CENTRED} stroke="white" stroke-width="${size / 4}" stroke-linejoin="round"`;
      const rows = shown.map((line, row) => {
        const place = [line, x, box.y + size * (LINE_HEIGHT * (row - (shown.length - 1) / 2) + 0.35), size] as const;
        return text(...place, halo) + text(...place, `${CENTRED} fill="${row === 0 ? INK : MUTED}"`);
      });
      return rows.join("");
    });
}
