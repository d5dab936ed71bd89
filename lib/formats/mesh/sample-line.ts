import type { MeshLine, MeshSample, Vector } from "@/lib/contract/mesh";
import { AppError } from "@/lib/errors";
import { locate, valueAt } from "../measure/locate";
import type { Block } from "./mesh";
import { type Model, readAll } from "./model";
import type { Variable } from "./variables";

const DEFAULT_SAMPLES = 21;

/** Drops the digits that are only round-off, which a model would pay for. */
const tidy = (value: number) => Number(value.toPrecision(12));

/** A variable at evenly spaced points of a line through the undeformed mesh; null outside it. */
export function sampleLine(
  model: Model,
  { variable, step, blocks }: { variable: Variable; step: number; blocks: Block[] },
  { from, to, samples = DEFAULT_SAMPLES }: MeshLine,
): MeshSample[] {
  const { location } = variable;
  if (location !== "nodal" && location !== "element") {
    throw new AppError(
      "invalid_request",
      `"${variable.name}" is not stored on nodes or elements, so a line has no values.`,
    );
  }
  // A flat mesh need not lie at z = 0.
  const { min } = model.bounds();
  const [start, end] = [from, to].map((point) => min.map((low, axis) => point[axis] ?? low)) as [Vector, Vector];
  const length = Math.hypot(...start.map((value, axis) => end[axis]! - value));
  if (length === 0) throw new AppError("invalid_request", "The line's `from` and `to` are the same point.");

  const shares = Array.from({ length: samples }, (_, at) => at / (samples - 1));
  const points = shares.map((share) => start.map((value, axis) => value + share * (end[axis]! - value)));
  const values = readAll(model, variable, step);
  return locate(model.geometry(), blocks, Float64Array.from(points.flat())).map((place, at) => {
    const value = valueAt(place, values, location);
    const point = points[at]!.map(tidy) as Vector;
    return { distance: tidy(shares[at]! * length), point, value: Number.isFinite(value) ? tidy(value) : null };
  });
}
