import { closeSync, openSync, writeSync } from "node:fs";
import { writeExodus } from "../../lib/formats/exodus/write-exodus.ts";

export function saveExodus(path, result) {
  const file = openSync(path, "w");
  for (const chunk of writeExodus(result)) writeSync(file, chunk);
  closeSync(file);
  return path;
}

const range = (length) => Array.from({ length }, (_, at) => at);

/** The part of `mesh` that a processor with the elements that `isOwn` would write, numbered backwards. */
export function pieceOf(mesh, isOwn) {
  const { points, offsets, connectivity } = mesh.geometry();
  const nodesOf = (element) => [...connectivity.subarray(offsets[element], offsets[element + 1])];
  const kept = { nodal: [], element: [], nodeSet: [], sideSet: [], global: [0] };
  const keep = (location, spans, holds) =>
    spans.map((span) => {
      const entries = range(span.count)
        .filter((at) => holds(span, at))
        .reverse();
      const first = kept[location].length;
      for (const at of entries) kept[location].push(span.first + at);
      return { ...span, first, count: entries.length, entries, whole: span };
    });
  const blocks = keep("element", mesh.blocks, ({ first }, at) => isOwn(first + at));
  const nodes = new Map([...new Set(kept.element.flatMap(nodesOf))].map((node, at) => [node, at]));
  const elements = new Map(kept.element.map((element, at) => [element, at]));
  kept.nodal = [...nodes.keys()];
  const sets = (location, all, own) =>
    keep(location, all, (set, at) => own.has(set.members()[at])).map(({ entries, whole, ...set }) => ({
      ...set,
      members: () => Int32Array.from(entries, (at) => own.get(whole.members()[at])),
      sides() {
        const sides = whole.sides();
        return entries.map((at) => sides[at]);
      },
    }));
  let end = 0;
  return {
    ...mesh,
    blocks,
    nodeSets: sets("nodeSet", mesh.nodeSets, nodes),
    sideSets: sets("sideSet", mesh.sideSets, elements),
    geometry: () => ({
      points: Float64Array.from(kept.nodal.flatMap((node) => [...points.subarray(3 * node, 3 * node + 3)])),
      offsets: Uint32Array.from(
        [-1, ...kept.element],
        (element) => (end = element < 0 ? 0 : end + offsets[element + 1] - offsets[element]),
      ),
      connectivity: Int32Array.from(kept.element.flatMap(nodesOf), (node) => nodes.get(node)),
    }),
    attributesOf(id) {
      const { names, values } = mesh.attributesOf?.(id) ?? {};
      const { entries } = blocks.find((block) => block.id === id);
      const rows = (all) => entries.flatMap((at) => [...all.subarray(at * names.length, (at + 1) * names.length)]);
      return names && { names, values: () => Float64Array.from(rows(values())) };
    },
    ids(of) {
      const ids = mesh.ids(of);
      return kept[of === "node" ? "nodal" : of].map((at) => (typeof ids === "number" ? ids + at : ids[at]));
    },
    fields: mesh.fields.map((field) => ({
      ...field,
      read(step, start, count) {
        const wanted = kept[field.location].slice(start, start + count);
        const values = field.read(
          step,
          0,
          wanted.reduce((most, at) => Math.max(most, at + 1), 0),
        );
        return Float64Array.from(wanted, (at) => values[at]);
      },
    })),
  };
}

/** Writes `mesh` as `count` pieces of consecutive elements, named as a solver names them. */
export function splitExodus(mesh, count, newPath, name = "out.e") {
  return range(count).map((rank) => ({
    fileName: `${name}.${count}.${rank}`,
    path: saveExodus(
      newPath(),
      pieceOf(mesh, (element) => Math.floor((count * element) / mesh.elementCount) === rank),
    ),
  }));
}

/** The steps of `mesh` from `first` up to `end`. */
export const stepsOf = (mesh, first, end) => ({
  ...mesh,
  times: mesh.times.slice(first, end),
  fields: mesh.fields.map((field) => ({ ...field, read: (step, ...span) => field.read(first + step, ...span) })),
});

/** All that a result says, by the ids of its nodes and elements, so that their order in the file does not matter. */
export function contentsOf(mesh, steps = range(mesh.times.length)) {
  const { points, offsets, connectivity } = mesh.geometry();
  const [nodeId, elementId] = ["node", "element"]
    .map(mesh.ids)
    .map((ids) => (at) => (typeof ids === "number" ? ids + at : ids[at]));
  const valuesAt = (location, count) => {
    const arrays = mesh.fields
      .filter((field) => field.location === location)
      .flatMap(({ read }) => steps.map((step) => read(step, 0, count)));
    return (at) => arrays.map((values) => values[at]).join();
  };
  const entries = (location, spans, describe) => {
    const values = valuesAt(
      location,
      spans.reduce((sum, { count }) => sum + count, 0),
    );
    return spans.flatMap((span) => {
      const label = describe(span);
      return range(span.count).map(
        (at) => `${location} ${span.id} ${span.name} ${label(at, span.first + at)}: ${values(span.first + at)}`,
      );
    });
  };
  const used = new Set(connectivity);
  const nodal = valuesAt("nodal", mesh.nodeCount);
  const lines = [
    `times ${mesh.times}; variables ${mesh.fields.map(({ name }) => name)}; globals ${valuesAt("global", 1)(0)}`,
    ...[...used].map((node) => `node ${nodeId(node)} at ${points.subarray(3 * node, 3 * node + 3)}: ${nodal(node)}`),
    ...entries("element", mesh.blocks, ({ id, type }) => {
      const { names = [], values } = mesh.attributesOf?.(id) ?? {};
      const rows = values?.();
      return (row, at) =>
        `${type} ${elementId(at)} of ${connectivity.subarray(offsets[at], offsets[at + 1]).map(nodeId)}` +
        names.map((name, column) => ` ${name}=${rows[row * names.length + column]}`);
    }),
    ...entries("nodeSet", mesh.nodeSets, (set) => (at) => nodeId(set.members()[at])),
    ...entries("sideSet", mesh.sideSets, (set) => {
      const sides = set.sides();
      return (at) => `${elementId(set.members()[at])} ${sides[at]}`;
    }),
  ];
  return new Set(lines);
}
