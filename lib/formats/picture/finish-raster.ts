import { blend, packColor, type Raster } from "./raster";

/** Faces that meet at more than about 35° make a crease. */
const CREASE_COSINE = 0.82;
const INK = packColor(31, 36, 34);

function isBorder({ facetAt, facets: { values }, nearness }: Raster, dot: number, next: number, axis: 0 | 1): boolean {
  const one = facetAt[dot]!;
  const other = facetAt[next]!;
  if (one === 0 || other === 0 || values[one + 2] !== values[other + 2]) return true;
  const steepest = Math.max(Math.abs(values[one + axis]!), Math.abs(values[other + axis]!));
  if (Math.abs(nearness[dot]! - nearness[next]!) > steepest + 2) return true;
  const product = (a: number, b: number) => values[a]! * values[b]! + values[a + 1]! * values[b + 1]! + 1;
  return product(one, other) < CREASE_COSINE * Math.sqrt(product(one, one) * product(other, other));
}

/**
 * Darkens silhouettes, creases and the borders between objects. They are found in the picture, so it does not matter
 * how an exporter joined its triangles.
 */
export function drawOutlines(raster: Raster, strength: number) {
  const { width, height, facetAt, colors } = raster;
  const marks = new Uint8Array(colors.length);
  for (let dot = 0; dot < width * (height - 1); dot++) {
    const facet = facetAt[dot];
    if (facet !== facetAt[dot + 1] && isBorder(raster, dot, dot + 1, 0)) marks[dot] = marks[dot + 1] = 1;
    if (facet !== facetAt[dot + width] && isBorder(raster, dot, dot + width, 1)) marks[dot] = marks[dot + width] = 1;
  }
  for (let dot = marks.indexOf(1); dot >= 0; dot = marks.indexOf(1, dot + 1)) {
    colors[dot] = blend(colors[dot]!, INK, strength);
  }
}

/** Averages squares of `samples` dots a side into premultiplied RGBA pixels, which smooths every edge. */
export function toPixels({ width, height, colors }: Raster, samples: number): Uint8Array {
  const pixels = new Uint8Array((4 * width * height) / samples ** 2);
  const share = 1 / samples ** 2;
  for (let top = 0, at = 0; top < height; top += samples) {
    for (let left = 0; left < width; left += samples, at += 4) {
      // Two channels are summed at once, each in half of a word.
      let redAndBlue = 0;
      let greenAndAlpha = 0;
      for (let row = top; row < top + samples; row++) {
        for (let dot = row * width + left, end = dot + samples; dot < end; dot++) {
          redAndBlue += colors[dot]! & 0xff00ff;
          greenAndAlpha += (colors[dot]! >>> 8) & 0xff00ff;
        }
      }
      pixels[at] = (redAndBlue & 0xffff) * share + 0.5;
      pixels[at + 1] = (greenAndAlpha & 0xffff) * share + 0.5;
      pixels[at + 2] = (redAndBlue >>> 16) * share + 0.5;
      pixels[at + 3] = (greenAndAlpha >>> 16) * share + 0.5;
    }
  }
  return pixels;
}
