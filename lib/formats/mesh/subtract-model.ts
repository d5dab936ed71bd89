import { AppError } from "@/lib/errors";
import { locate, valueAt } from "../measure/locate";
import { frameOf } from "./face-list";
import { centreOf } from "./geometry";
import { checkCount, limits } from "./limits";
import { type Mesh, once, sizeAt } from "./mesh";
import type { Model } from "./model";
import type { Variable } from "./variables";

/** Whether two meshes have the same nodes and elements in the same order, to the precision of 32-bit coordinates. */
export function isSameMesh(one: Mesh, other: Mesh, size: number): boolean {
  if (one.nodeCount !== other.nodeCount || one.elementCount !== other.elementCount) return false;
  const [a, b] = [one.geometry(), other.geometry()];
  return (
    a.connectivity.length === b.connectivity.length &&
    a.connectivity.every((node, at) => node === b.connectivity[at]) &&
    a.points.every((value, at) => !(Math.abs(value - b.points[at]!) > 1e-6 * size + 1.2e-7 * Math.abs(value)))
  );
}

/** The steps of `other` around the time of `step`, and how far it is from the first to the second. */
function matchStep(model: Mesh, { times }: Mesh, step: number) {
  const time = model.times[step];
  const last = Math.max(0, times.length - 1);
  if (time === undefined || times.length === 0) return { from: last, to: last, share: 0 };
  const isSame = (other = NaN) => Math.abs(other - time) <= 1e-6 * Math.abs(time);
  const same = isSame(times[step]) ? step : times.findLastIndex(isSame);
  if (same >= 0) return { from: same, to: same, share: 0 };
  const to = times.findIndex((other) => other > time);
  if (to > 0) {
    const note = `The other run has no step at time ${time}, so it is interpolated between its steps ${to - 1} and ${to}.`;
    return { from: to - 1, to, share: (time - times[to - 1]!) / (times[to]! - times[to - 1]!), note };
  }
  const nearest = to < 0 ? last : 0;
  const note = `The other run does not reach time ${time}, so its step at time ${times[nearest]} is used.`;
  return { from: nearest, to: nearest, share: 0, note };
}

/** `model` with each variable less that of `other` at the same time and place. It still deforms as `model` does. */
export function subtractModel(model: Model, other: Model): Model {
  const isSame = once(() => isSameMesh(model, other, frameOf(model.bounds()).size));
  const locateAll = (points: Float64Array) => {
    checkCount(points.length / 3, limits.interpolatedPoints, "points to compare between two different meshes");
    return locate(other.geometry(), other.blocks, points);
  };
  const centres = () => {
    const points = new Float64Array(3 * model.elementCount);
    for (let at = 0; at < model.elementCount; at++) points.set(centreOf(model.geometry(), at), 3 * at);
    return points;
  };
  const places = { nodal: once(() => locateAll(model.geometry().points)), element: once(() => locateAll(centres())) };

  function readOther({ name, location }: Variable, step: number, start: number, count: number) {
    const theirs = other.variables.all.find((variable) => variable.name === name && variable.location === location);
    if (!theirs) throw new AppError("invalid_request", `The other run has no ${location} variable "${name}".`);
    if (location === "global" || isSame()) return theirs.read(step, start, count);
    if (location !== "nodal" && location !== "element") {
      throw new AppError("invalid_request", "The two meshes differ, so a variable on sets cannot be compared.");
    }
    const all = theirs.read(step, 0, sizeAt(other, location));
    return Float64Array.from(places[location]().slice(start, start + count), (place) => valueAt(place, all, location));
  }

  const all = model.variables.all.map(
    (variable): Variable => ({
      ...variable,
      read(step, start, count) {
        const { from, to, share } = matchStep(model, other, step);
        const before = readOther(variable, from, start, count);
        const after = to === from ? before : readOther(variable, to, start, count);
        return variable
          .read(step, start, count)
          .map((value, at) => value - before[at]! - share * (after[at]! - before[at]!));
      },
    }),
  );
  const meshNote =
    "The two meshes differ, so the other run is interpolated onto this one. Where it has no elements, the difference is not defined.";
  return {
    ...model,
    variables: { ...model.variables, all },
    difference: {
      of: model,
      notes: (step) =>
        [isSame() ? undefined : meshNote, matchStep(model, other, step).note].flatMap((note) => note ?? []),
    },
  };
}
