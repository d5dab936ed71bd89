import type { CameraPreset, CutRequest } from "@/lib/contract/camera";
import type { Bounds } from "@/lib/contract/mesh";
import { AppError } from "@/lib/errors";
import { orientationOf } from "./camera-presets";
import { formatNumber } from "./format-number";

/** Where a requested cut lies, in the file's coordinates. It removes the side towards the camera, unless flipped. */
export function chooseCut(
  { axis: name, at, flip = false }: CutRequest,
  { min, max }: Bounds,
  camera: CameraPreset,
  yIsUp = false,
) {
  const axis = "xyz".indexOf(name);
  const [low, high] = [min[axis]!, max[axis]!];
  const coordinate = at ?? (low + high) / 2;
  if (!(low < high && coordinate >= low && coordinate <= high)) {
    const extent = `It runs from ${formatNumber(low)} to ${formatNumber(high)} along ${name}.`;
    throw new AppError("invalid_request", `A cut at ${name} = ${formatNumber(coordinate)} misses the model. ${extent}`);
  }
  const flipped = orientationOf(camera, yIsUp).back.getComponent(axis) < 0 !== flip;
  return { axis, coordinate, flipped, caption: `cut at ${name} = ${formatNumber(coordinate)}` };
}
