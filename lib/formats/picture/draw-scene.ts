import type { Orientation } from "./camera-presets";
import { drawLayer, type SceneLayer } from "./draw-layer";
import { drawOutlines, toPixels } from "./finish-raster";
import type { Clip } from "./layer";
import { Raster } from "./raster";

export type Scene = { layers: SceneLayer[]; orientation: Orientation; clip?: Clip; outlineStrength: number };
export type Box = { left: number; top: number; width: number; height: number };

/** A parallel projection that fits what is left of the scene into `box`. It gives x, y (downwards) and nearness. */
function fitProjection({ layers, orientation, clip }: Scene, box: Box) {
  const rows = [orientation.right, orientation.up.clone().negate(), orientation.back].map((row) => row.toArray());
  const [low, high] = [Array(3).fill(Infinity), Array(3).fill(-Infinity)];
  const point = [0, 0, 0];
  for (const { positions, primitives, isClipped } of layers) {
    const isUsed = new Uint8Array(positions.length / 3);
    const isCutOff = (index: number) =>
      clip && isClipped && positions[3 * index + clip.axis]! > clip.position !== clip.flipped;
    const { cells, size } = primitives;
    for (let at = 1; at < cells.length; at += size + 1) {
      let isLeft = false;
      for (let corner = 0; corner < size; corner++) isLeft ||= !isCutOff(cells[at + corner]!);
      if (isLeft) for (let corner = 0; corner < size; corner++) isUsed[cells[at + corner]!] = 1;
    }
    for (let index = isUsed.indexOf(1); index >= 0; index = isUsed.indexOf(1, index + 1)) {
      for (let axis = 0; axis < 3; axis++) point[axis] = positions[3 * index + axis]!;
      if (clip && isCutOff(index)) point[clip.axis] = clip.position;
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
