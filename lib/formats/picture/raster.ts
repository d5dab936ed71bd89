import { NumberList } from "../mesh/numbers";

/** Surfaces closer together than this, in dots, count as one, and the one drawn first stays. */
const COINCIDENT = 0.05;

/** What a pen gives for the dot at these weights of a primitive's second and third point. */
export type Pen = {
  /** Red, green and blue from the lowest byte up, with full alpha; 0 leaves the dot alone. */
  colorAt(second: number, third: number): number;
  /** Brings the primitive nearer, in dots. */
  lift: number;
  /** Below 1, it tints what has been drawn and hides nothing. */
  opacity: number;
  /** A line's colour and opacity where it crosses a dark face, on which its own would not show. */
  onDark?: { color: number; opacity: number };
};

export const packColor = (red: number, green: number, blue: number) =>
  (255 << 24) | (Math.min(255, blue) << 16) | (Math.min(255, green) << 8) | Math.min(255, red);

/** Colours are premultiplied by their alpha. */
export function blend(under: number, over: number, opacity: number): number {
  let mixed = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    mixed |= Math.round(((under >>> shift) & 255) * (1 - opacity) + ((over >>> shift) & 255) * opacity) << shift;
  }
  return mixed;
}

/** A depth-buffered grid of dots. Points are x, y (downwards) and nearness, all in dots. */
export class Raster {
  readonly width: number;
  readonly height: number;
  readonly colors: Int32Array;
  readonly nearness: Float32Array;
  /** For each dot, where its triangle is in `facets`; 0 where there is none. */
  readonly facetAt: Int32Array;
  /** For each triangle: how fast its nearness grows along x and along y, and the object that it is part of. */
  readonly facets = new NumberList(Float32Array);
  /** Which dots the current translucent layer has tinted, so that its own back and front do not add up. */
  private tinted?: Uint8Array;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.colors = new Int32Array(width * height);
    this.nearness = new Float32Array(width * height).fill(-Infinity);
    this.facetAt = new Int32Array(width * height);
    this.facets.pushAll([0, 0, 0]);
  }

  beginLayer() {
    this.tinted = undefined;
  }

  /** Fills the dots whose centres lie inside. `a`, `b` and `c` are offsets in `screen`. */
  triangle(screen: Float32Array, a: number, b: number, c: number, pen: Pen, object: number) {
    const { width, colors, nearness, facetAt } = this;
    const [ax, ay, az] = [screen[a]!, screen[a + 1]!, screen[a + 2]!];
    const [ux, uy, vx, vy] = [screen[b]! - ax, screen[b + 1]! - ay, screen[c]! - ax, screen[c + 1]! - ay];
    const area = ux * vy - uy * vx;
    const firstRow = Math.max(0, Math.ceil(ay + Math.min(0, uy, vy) - 0.5));
    const endRow = Math.min(this.height, Math.ceil(ay + Math.max(0, uy, vy) - 0.5));
    if (!(firstRow < endRow) || !area) return;
    const [uz, vz] = [screen[b + 2]! - az, screen[c + 2]! - az];
    const facet = this.facets.length;
    this.facets.push((uz * vy - vz * uy) / area);
    this.facets.push((vz * ux - uz * vx) / area);
    this.facets.push(object);

    for (let row = firstRow; row < endRow; row++) {
      const y = row + 0.5;
      const one = crossing(screen, a, b, y);
      const two = crossing(screen, b, c, y);
      const three = crossing(screen, c, a, y);
      // Exactly two of the edges cross the row.
      const from = Number.isNaN(one) ? two : one;
      const to = Number.isNaN(three) ? two : three;
      const left = Math.min(from, to);
      const end = Math.min(width, Math.ceil(Math.max(from, to) - 0.5));
      for (let column = Math.max(0, Math.ceil(left - 0.5)); column < end; column++) {
        const x = column + 0.5 - ax;
        const second = (x * vy - (y - ay) * vx) / area;
        const third = (ux * (y - ay) - uy * x) / area;
        const near = az + second * uz + third * vz + pen.lift;
        const dot = row * width + column;
        if (near <= nearness[dot]! + COINCIDENT) continue;
        const color = pen.colorAt(second, third);
        if (color === 0) continue;
        if (pen.opacity < 1) this.tint(dot, color, pen.opacity);
        else {
          colors[dot] = color;
          nearness[dot] = near;
          facetAt[dot] = facet;
        }
      }
    }
  }

  /** A line with round ends, or a disc when `a` and `b` are the same. It stays in front of a face that it lies on. */
  line(screen: Float32Array, a: number, b: number, pen: Pen, thickness: number) {
    const { width, colors, nearness, facetAt } = this;
    const [ax, ay, az] = [screen[a]!, screen[a + 1]!, screen[a + 2]!];
    const [dx, dy, dz] = [screen[b]! - ax, screen[b + 1]! - ay, screen[b + 2]! - az];
    const radius = thickness / 2;
    const squared = dx * dx + dy * dy;
    const endRow = Math.min(this.height, ay + Math.max(0, dy) + radius);
    for (let row = Math.max(0, Math.floor(ay + Math.min(0, dy) - radius)); row < endRow; row++) {
      const y = row + 0.5 - ay;
      const [from, to] = dy === 0 ? [0, dx] : [dx * clamp((y - radius) / dy), dx * clamp((y + radius) / dy)];
      const end = Math.min(width, ax + Math.max(from, to) + radius);
      for (let column = Math.max(0, Math.floor(ax + Math.min(from, to) - radius)); column < end; column++) {
        const x = column + 0.5 - ax;
        const along = squared > 0 ? clamp((x * dx + y * dy) / squared) : 0;
        if ((x - along * dx) ** 2 + (y - along * dy) ** 2 > radius * radius) continue;
        const dot = row * width + column;
        const near = az + along * dz;
        if (pen.lift < Infinity && near + 1 + radius * Math.min(8, this.slopeAt(dot)) < nearness[dot]!) continue;
        const color = pen.colorAt(along, 0);
        if (color === 0) continue;
        if (pen.onDark && isDark(colors[dot]!)) this.tint(dot, pen.onDark.color, pen.onDark.opacity);
        else if (pen.opacity < 1) this.tint(dot, color, pen.opacity);
        else colors[dot] = color;
        if (facetAt[dot] === 0) nearness[dot] = near;
      }
    }
  }

  slopeAt(dot: number): number {
    const facet = this.facetAt[dot]!;
    return Math.abs(this.facets.values[facet]!) + Math.abs(this.facets.values[facet + 1]!);
  }

  private tint(dot: number, color: number, opacity: number) {
    this.tinted ??= new Uint8Array(this.colors.length);
    if (!this.tinted[dot]) this.colors[dot] = blend(this.colors[dot]!, color, opacity);
    this.tinted[dot] = 1;
  }
}

const isDark = (color: number) =>
  color !== 0 && 0.3 * (color & 255) + 0.59 * ((color >>> 8) & 255) + 0.11 * ((color >>> 16) & 255) < 60;

const clamp = (share: number) => Math.max(0, Math.min(1, share));

/** Where an edge crosses a row, or NaN. It is worked out from the upper end, so that two triangles agree and leave no gap. */
function crossing(screen: Float32Array, from: number, to: number, y: number): number {
  const top = screen[from + 1]! < screen[to + 1]! ? from : to;
  const bottom = from + to - top;
  if (y < screen[top + 1]! || y >= screen[bottom + 1]!) return NaN;
  return (
    screen[top]! +
    ((y - screen[top + 1]!) * (screen[bottom]! - screen[top]!)) / (screen[bottom + 1]! - screen[top + 1]!)
  );
}
