import { Vector3 } from "three/src/math/Vector3.js";
import type { CameraPreset } from "@/lib/contract/camera";
import type { MeshSummary } from "@/lib/contract/mesh";

/** Where the camera stands, for a model whose z is up. */
const directions: Record<CameraPreset, [number, number, number]> = {
  Isometric: [1, -1, 0.82],
  Top: [0, 0, 1],
  Bottom: [0, 0, -1],
  Front: [0, -1, 0],
  Back: [0, 1, 0],
  Left: [-1, 0, 0],
  Right: [1, 0, 0],
};

/** The directions of the screen in the model. `back` points at the viewer. */
export type Orientation = { right: Vector3; up: Vector3; back: Vector3 };

export const isYUp = ({ format }: MeshSummary) => ["glb", "obj", "ply"].includes(format);

export function orientationOf(preset: CameraPreset, yIsUp = false): Orientation {
  const back = new Vector3(...directions[preset]).normalize();
  const up = Math.abs(back.z) < 1 ? new Vector3(0, 0, 1) : new Vector3(0, back.z, 0);
  if (yIsUp) for (const vector of [back, up]) vector.set(vector.x, vector.z, -vector.y);
  const right = new Vector3().crossVectors(up, back).normalize();
  return { right, up: up.crossVectors(back, right), back };
}

/** A flat model is first seen face on. */
export function firstPreset(summary: MeshSummary): CameraPreset {
  const { min, max } = summary.bounds;
  const facing = isYUp(summary) ? (["Right", "Top", "Front"] as const) : (["Right", "Front", "Top"] as const);
  return facing.findLast((_, axis) => max[axis]! - min[axis]! < 1e-6 * summary.size) ?? "Isometric";
}

/** The camera that looks straight at a cut across `axis`. */
export function presetFacing(axis: number, yIsUp = false): CameraPreset {
  return (yIsUp ? (["Right", "Top", "Front"] as const) : (["Right", "Front", "Top"] as const))[axis]!;
}
