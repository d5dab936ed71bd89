import { UNDEFINED_COLOR } from "./color-maps";
import { type Clip, finenessOf, type Layer, LIGHT, layerStyles, lighting } from "./layer";
import { type Pen, packColor, type Raster } from "./raster";

export type SceneLayer = Layer & {
  opacity?: number;
  /** It is tinted over whatever hides it. */
  showsThrough?: boolean;
  /** For each face, the object that it is part of. Objects are outlined against each other. */
  objects?: Uint32Array;
};

function brightnessOf(screen: Float32Array, a: number, b: number, c: number): number {
  const [ux, uy, uz] = [screen[b]! - screen[a]!, screen[a + 1]! - screen[b + 1]!, screen[b + 2]! - screen[a + 2]!];
  const [vx, vy, vz] = [screen[c]! - screen[a]!, screen[a + 1]! - screen[c + 1]!, screen[c + 2]! - screen[a + 2]!];
  const [x, y, z] = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
  const facing = (Math.sign(z) * (x * LIGHT[0] + y * LIGHT[1] + z * LIGHT[2])) / Math.sqrt(x * x + y * y + z * z);
  return lighting.ambient + lighting.diffuse * Math.max(0, facing / LIGHT_LENGTH);
}
const LIGHT_LENGTH = Math.hypot(...LIGHT);

/** Colours a layer's primitives, one after the other. */
class LayerPen implements Pen {
  lift: number;
  opacity: number;
  onDark?: Pen["onDark"];
  brightness = 1;
  index = 0;
  /** The points of the current primitive. */
  a = 0;
  b = 0;
  c = 0;
  private readonly layer: SceneLayer;
  private readonly clip?: Clip;

  constructor(layer: SceneLayer, clip?: Clip) {
    this.layer = layer;
    this.clip = layer.isClipped ? clip : undefined;
    this.lift = layer.showsThrough ? Infinity : layerStyles[layer.role].lift / 4;
    this.opacity = layer.opacity ?? 1;
    if (layer.role === "edge") this.onDark = { color: packColor(255, 255, 255), opacity: 0.3 };
  }

  private mix(values: ArrayLike<number>, stride: number, offset: number, second: number, third: number) {
    const first = values[stride * this.a + offset]!;
    return (
      first + second * (values[stride * this.b + offset]! - first) + third * (values[stride * this.c + offset]! - first)
    );
  }

  colorAt(second: number, third: number): number {
    const { clip, brightness } = this;
    const { paint, positions } = this.layer;
    if (clip && this.mix(positions, 3, clip.axis, second, third) > clip.position !== clip.flipped) return 0;
    if (paint.by === "point") {
      const channel = (at: number) => brightness * Math.max(0, this.mix(paint.colors, 3, at, second, third));
      return packColor(channel(0), channel(1), channel(2));
    }
    const level = paint.by === "level" ? Math.min(1, Math.max(0, this.mix(paint.levels, 1, 0, second, third))) : 0;
    const rgb =
      paint.by === "level"
        ? (paint.table[Math.round(255 * level)] ?? UNDEFINED_COLOR)
        : paint.by === "all"
          ? paint.color
          : paint.colors;
    const at = paint.by === "primitive" ? 3 * this.index : 0;
    return packColor(brightness * rgb[at]!, brightness * rgb[at + 1]!, brightness * rgb[at + 2]!);
  }
}

export function drawLayer(
  raster: Raster,
  layer: SceneLayer,
  screen: Float32Array,
  clip: Clip | undefined,
  dotsPerPixel: number,
) {
  const { size, cells, faces } = layer.primitives;
  const { pointSize, lineWidth } = layerStyles[layer.role];
  const thickness = Math.max(
    1.2,
    (size === 1 ? pointSize : lineWidth || 0.6) * finenessOf(layer.primitives) * dotsPerPixel,
  );
  const pen = new LayerPen(layer, clip);
  raster.beginLayer();
  for (let index = 0, at = 0; index < faces.length; index++, at += size + 1) {
    pen.index = index;
    pen.a = cells[at + 1]!;
    pen.b = cells[at + Math.min(2, size)]!;
    pen.c = cells[at + size]!;
    if (size < 3) {
      raster.line(screen, 3 * pen.a, 3 * pen.b, pen, thickness);
      continue;
    }
    pen.brightness = brightnessOf(screen, 3 * pen.a, 3 * pen.b, 3 * pen.c);
    raster.triangle(screen, 3 * pen.a, 3 * pen.b, 3 * pen.c, pen, layer.objects?.[faces[index]!] ?? 0);
  }
}
