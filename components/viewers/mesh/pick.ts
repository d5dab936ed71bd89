import type { Body, Drawn } from "@/lib/formats/mesh/drawing";
import type { Clip } from "@/lib/formats/picture/layer";
import type { Camera } from "./camera";

/** A face of a body, and its point that is nearest to the click. */
export type Picked = { body: Body; face: number; point: number; isOnSection: boolean; isOnRight: boolean };

/** How near, in pixels, a click must come to a line or a point. */
const REACH = 7;

/** The weights of a primitive's points at the place under (x, y), or undefined when it is not there. */
function weightsAt(screen: Float32Array, [a = 0, b, c]: Uint32Array, x: number, y: number): number[] | undefined {
  const [px, py] = [x - screen[3 * a]!, y - screen[3 * a + 1]!];
  if (b === undefined) return Math.hypot(px, py) <= REACH ? [1] : undefined;
  const [ux, uy] = [screen[3 * b]! - screen[3 * a]!, screen[3 * b + 1]! - screen[3 * a + 1]!];
  if (c === undefined) {
    const along = Math.min(1, Math.max(0, (px * ux + py * uy) / (ux * ux + uy * uy) || 0));
    return Math.hypot(px - along * ux, py - along * uy) <= REACH ? [1 - along, along] : undefined;
  }
  const [vx, vy] = [screen[3 * c]! - screen[3 * a]!, screen[3 * c + 1]! - screen[3 * a + 1]!];
  const area = ux * vy - uy * vx;
  const [s, t] = [(px * vy - py * vx) / area, (ux * py - uy * px) / area];
  return s >= 0 && t >= 0 && s + t <= 1 ? [1 - s - t, s, t] : undefined;
}

/** The nearest thing that can be seen at (x, y). */
export function pick(
  drawing: Drawn[],
  camera: Camera,
  clip: Clip | undefined,
  x: number,
  y: number,
): Picked | undefined {
  let best: { score: number; picked?: Picked } = { score: -Infinity };
  for (const { body, positions, primitives, isClipped, role } of drawing) {
    if (!body) continue;
    const { size, cells, faces } = primitives;
    const screen = camera.project(positions);
    for (let index = 0; index < faces.length; index++) {
      const points = cells.subarray(index * (size + 1) + 1, (index + 1) * (size + 1));
      const weights = weightsAt(screen, points, x, y);
      if (!weights) continue;
      const mix = (values: Float32Array, axis: number) =>
        weights.reduce((sum, weight, at) => sum + weight * values[3 * points[at]! + axis]!, 0);
      if (clip && isClipped && mix(positions, clip.axis) > clip.position !== clip.flipped) continue;
      // Sets, lines and points are drawn over the faces that they lie on, so they win there too.
      const miss = Math.hypot(mix(screen, 0) - x, mix(screen, 1) - y);
      const score = mix(screen, 2) + (role === "set" ? 1 : 0) + (3 - size) * REACH - miss;
      const point = points[weights.indexOf(Math.max(...weights))]!;
      if (score > best.score)
        best = { score, picked: { body, face: faces[index]!, point, isOnSection: !isClipped, isOnRight: x > 0 } };
    }
  }
  return best.picked;
}
