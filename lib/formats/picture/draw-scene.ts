import type { Orientation } from "./camera-presets";
import { UNDEFINED_COLOR } from "./color-maps";
import { drawOutlines, toPixels } from "./finish-raster";
import { type Clip, finenessOf, type Layer, LIGHT, layerStyles, lighting } from "./layer";
import { type Pen, packColor, Raster } from "./raster";

export type SceneLayer = Layer & {
  opacity?: number;
  /** It is tinted over whatever hides it. */
  showsThrough?: boolean;
  /** For each face, the object that it is part of. Objects are outlined against each other. */
  objects?: Uint32Array;
};

export type Scene = { layers: SceneLayer[]; orientation: Orientation; clip?: Clip; outlineStrength: number };
export type Box = { left: number; top: number; width: number; height: number };

/** A parallel projection that fits what is left of the scene into `box`. It gives x, y (downwards) and nearness. */
function fitProjection({ layers, orientation, clip }: Scene, box: Box) {
  const rows = [orientation.right, orientation.up.clone().negate(), orientation.back].map((row) => row.toArray());
  const [low, high] = [Array(3).fill(Infinity), Array(3).fill(-Infinity)];
  const point = [0, 0, 0];
  for (const { positions, primitives, isClipped } of layers) {
    const isUsed = new Uint8Array(positions.length / 3);
    for (let at = 0; at < primitives.cells.length; at++)
      if (at % (primitives.size + 1)) isUsed[primitives.cells[at]!] = 1;
    for (let index = isUsed.indexOf(1); index >= 0; index = isUsed.indexOf(1, index + 1)) {
      for (let axis = 0; axis < 3; axis++) point[axis] = positions[3 * index + axis]!;
      if (clip && isClipped && point[clip.axis]! > clip.position !== clip.flipped) point[clip.axis] = clip.position;
      for (let axis = 0; axis < 3; axis++) {
        const value = rows[axis]![0] * point[0]! + rows[axis]![1] * point[1]! + rows[axis]![2] * point[2]!;
        if (value < low[axis]) low[axis] = value;
        if (value > high[axis]) high[axis] = value;
      }
    }
  }
  const scale = 1 / (Math.max((high[0] - low[0]) / box.width, (high[1] - low[1]) / box.height, 0) || 1);
  const middle = [box.left + box.width / 2, box.top + box.height / 2, 0];
  const shifts = middle.map((centre, axis) => centre - (scale * (low[axis] + high[axis])) / 2);
  function project(positions: ArrayLike<number>, zoom = 1) {
    const screen = new Float32Array(positions.length);
    for (const [axis, [x, y, z]] of rows.entries()) {
      for (let at = 0; at < positions.length; at += 3) {
        const along = x * positions[at]! + y * positions[at + 1]! + z * positions[at + 2]!;
        screen[at + axis] = zoom * (shifts[axis]! + scale * along);
      }
    }
    return screen;
  }
  return { scale, project };
}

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

function drawLayer(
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

/** Draws the scene into `box` of a transparent picture. `pixelRatio` scales lines and points. */
export function drawScene(scene: Scene, size: { width: number; height: number; box: Box; pixelRatio: number }) {
  const samples = size.width * size.height > 800_000 ? 2 : 3;
  const raster = new Raster(size.width * samples, size.height * samples);
  const { scale, project } = fitProjection(scene, size.box);
  const screens = new Map<Float32Array, Float32Array>();
  function draw(layer: SceneLayer) {
    if (!screens.has(layer.positions)) screens.set(layer.positions, project(layer.positions, samples));
    drawLayer(raster, layer, screens.get(layer.positions)!, scene.clip, samples * size.pixelRatio);
  }
  const isSolid = ({ primitives, opacity = 1 }: SceneLayer) => primitives.size === 3 && opacity === 1;
  scene.layers.filter(isSolid).forEach(draw);
  drawOutlines(raster, scene.outlineStrength);
  scene.layers.filter((layer) => !isSolid(layer)).forEach(draw);
  return { pixels: toPixels(raster, samples), scale, project, isEmpty: raster.colors.every((color) => color === 0) };
}
