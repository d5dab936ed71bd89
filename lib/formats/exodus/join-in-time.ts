import { frameOf } from "../mesh/face-list";
import { boundsOf } from "../mesh/geometry";
import { checkCount, limits } from "../mesh/limits";
import type { Field, Mesh } from "../mesh/mesh";
import { isSameMesh } from "../mesh/subtract-model";
import { type Piece, sameFields, unjoinable } from "./piece";

const layoutOf = ({ blocks, nodeSets, sideSets }: Mesh) =>
  JSON.stringify([blocks, nodeSets, sideSets].map((spans) => spans.map(({ id, count }) => [id, count])));

/** One result of a series whose files have one mesh. Where a restart went back in time, the later file wins. */
export function joinInTime(series: Iterable<Piece>, notes: string[]): Mesh {
  const files: Piece[] = [];
  let steps: { file: number; step: number; time: number }[] = [];
  for (const piece of series) {
    const [first = piece] = files;
    const { size } = frameOf(boundsOf(first.geometry().points));
    if (layoutOf(piece) !== layoutOf(first) || !isSameMesh(first, piece, size)) {
      const sizes = [piece, first].map(
        ({ nodeCount, elementCount }) => `${nodeCount} nodes and ${elementCount} elements`,
      );
      throw unjoinable(
        `the mesh of "${piece.fileName}" (${sizes[0]}) is not that of "${first.fileName}" (${sizes[1]}), and an Exodus file holds only one. Join the files before it, or look at each by itself.`,
      );
    }
    const kept = steps.filter(({ time }) => !(time >= piece.times[0]!));
    if (kept.length < steps.length) {
      notes.push(
        `"${piece.fileName}" starts again at time ${piece.times[0]}, and replaces ${steps.length - kept.length} earlier steps.`,
      );
    }
    steps = [...kept, ...piece.times.map((time, step) => ({ file: files.length, step, time }))];
    checkCount(steps.length, limits.steps, "time steps");
    files.push(piece);
  }

  const fields = sameFields(files).map((sources): Field => {
    const field = sources.find((source) => source !== undefined)!;
    if (sources.includes(undefined))
      notes.push(`Some of the files lack "${field.name}", so it has no values at their steps.`);
    const read: Field["read"] = (at, start, count) =>
      sources[steps[at]!.file]?.read(steps[at]!.step, start, count) ?? new Float64Array(count).fill(NaN);
    return { ...field, read };
  });
  return { ...files[0]!, times: steps.map(({ time }) => time), fields };
}
