import { frameOf } from "../mesh/face-list";
import { boundsOf } from "../mesh/geometry";
import { checkCount, limits } from "../mesh/limits";
import { type Field, type Mesh, sizeAt } from "../mesh/mesh";
import { mergeKeys, mergeSpans } from "./merge-spans";
import { type Piece, sameFields, unjoinable } from "./piece";

function numberMap(piece: Piece, of: "node" | "element") {
  const ids = piece.ids(of);
  if (typeof ids !== "number") return ids;
  if ((of === "node" ? piece.nodeCount : piece.elementCount) === 0) return new Int32Array();
  throw unjoinable(`"${piece.fileName}" has no ${of} number map, which says where its ${of}s belong in the whole.`);
}

function joinPoints(pieces: Piece[], places: Int32Array[], ids: Float64Array) {
  const points = new Float64Array(3 * ids.length).fill(NaN);
  for (const [at, piece] of pieces.entries()) {
    const own = piece.geometry().points;
    const tolerance = 1e-5 * frameOf(boundsOf(own)).size;
    for (let from = 0; from < own.length; from++) {
      const node = places[at]![Math.floor(from / 3)]!;
      const to = 3 * node + (from % 3);
      if (Math.abs(points[to]! - own[from]!) > tolerance) {
        throw unjoinable(
          `node ${ids[node]} lies elsewhere in "${piece.fileName}" than in another piece. Are they of one run?`,
        );
      }
      points[to] = own[from]!;
    }
  }
  return points;
}

function joinElements(pieces: Piece[], nodePlaces: Int32Array[]) {
  const { spans, targets, total } = mergeSpans(
    pieces.map(({ blocks }) => blocks),
    ({ first, count }, piece) => numberMap(pieces[piece]!, "element").subarray(first, first + count),
  );
  if (total < pieces.reduce((sum, { elementCount }) => sum + elementCount, 0)) {
    throw unjoinable("some elements are in more than one of them. Give each piece of one run once.");
  }
  checkCount(total, limits.elements, "elements");
  const [offsets, shapes, ids] = [new Uint32Array(total + 1), new Uint8Array(total), new Float64Array(total)];
  const blocks = spans.map(({ keys, parts, ...block }) => {
    const filled = parts
      .filter(({ span }) => span.count > 0)
      .map(({ span, piece }) => {
        const { offsets, shapes } = pieces[piece]!.geometry();
        return { type: span.type, shape: shapes[span.first]!, width: offsets[span.first + 1]! - offsets[span.first]! };
      });
    const { type = "NULL", shape = 0, width = 0 } = filled[0] ?? {};
    if (/^N(SIDED|FACED)/i.test(type))
      throw unjoinable(`block ${block.id} has polygons or polyhedra, which are not joined.`);
    if (filled.some((other) => other.width !== width))
      throw unjoinable(`block ${block.id} has another element type in some.`);
    for (let at = block.first; at < block.first + block.count; at++) offsets[at + 1] = offsets[at]! + width;
    shapes.fill(shape, block.first, block.first + block.count);
    ids.set(keys, block.first);
    return { ...block, type };
  });
  const connectivity = new Int32Array(offsets[total]!);
  for (const [at, piece] of pieces.entries()) {
    const own = piece.geometry();
    for (const [element, target] of targets[at]!.entries()) {
      for (let from = own.offsets[element]!, to = offsets[target]!; from < own.offsets[element + 1]!; from++, to++) {
        connectivity[to] = nodePlaces[at]![own.connectivity[from]!]!;
      }
    }
  }
  const spanOf = new Map(spans.map((span) => [span.id, span]));

  const attributesOf: Mesh["attributesOf"] = (id) => {
    const { first, count, parts } = spanOf.get(id)!;
    const sources = parts
      .filter(({ span }) => span.count > 0)
      .map((part) => ({ ...part, ...pieces[part.piece]!.attributesOf?.(id) }));
    const width = sources[0]?.names?.length ?? 0;
    if (sources.some(({ names = [] }) => names.length !== width))
      throw unjoinable(`block ${id} has other attributes in some.`);
    function values() {
      const rows = new Float64Array(count * width);
      for (const { span, piece, values } of sources) {
        const own = values!();
        for (let at = 0; at < span.count; at++)
          rows.set(own.subarray(at * width, (at + 1) * width), (targets[piece]![span.first + at]! - first) * width);
      }
      return rows;
    }
    return width > 0 ? { names: sources[0]!.names!, values } : undefined;
  };
  return { blocks, targets, ids, attributesOf, geometry: { shapes, offsets, connectivity } };
}

/** A side is known by its element and its number, which is below this. */
const SIDES = 256;

/** One mesh of the pieces that processors wrote, by their number maps. Values stay in the files until they are read. */
export function joinInSpace(pieces: Piece[]): Mesh {
  const nodes = mergeKeys(pieces.map((piece) => numberMap(piece, "node")));
  const nodeCount = checkCount(nodes.keys.length, limits.nodes, "nodes");
  const points = joinPoints(pieces, nodes.places, nodes.keys);
  const elements = joinElements(pieces, nodes.places);
  const nodeSets = mergeSpans(
    pieces.map((piece) => piece.nodeSets),
    (set, piece) => set.members().map((node) => nodes.places[piece]![node]!),
  );
  const sideSets = mergeSpans(
    pieces.map((piece) => piece.sideSets),
    (set, piece) =>
      Float64Array.from(set.sides(), (side, at) => SIDES * elements.targets[piece]![set.members()[at]!]! + side),
  );
  const targets = {
    nodal: nodes.places,
    element: elements.targets,
    nodeSet: nodeSets.targets,
    sideSet: sideSets.targets,
  };
  const geometry = { ...elements.geometry, points };
  const whole: Mesh = {
    ...pieces[0]!,
    nodeCount,
    elementCount: elements.ids.length,
    blocks: elements.blocks,
    nodeSets: nodeSets.spans.map((set) => ({ ...set, members: () => Int32Array.from(set.keys) })),
    sideSets: sideSets.spans.map((set) => ({
      ...set,
      members: () => Int32Array.from(set.keys, (key) => key / SIDES),
      sides: () => set.keys.map((key) => key % SIDES),
    })),
    geometry: () => geometry,
    attributesOf: elements.attributesOf,
    ids: (of) => (of === "node" ? nodes.keys : elements.ids),
  };

  // A variable is asked for block by block, so the last one that was gathered is kept.
  let latest: { sources: unknown; step: number; values: Float64Array } | undefined;
  const fields = sameFields(pieces).map((sources): Field => {
    const field = sources.find((source) => source !== undefined)!;
    const { location } = field;
    if (location === "global") return field;
    function gather(step: number) {
      const values = new Float64Array(sizeAt(whole, location)).fill(NaN);
      for (const [piece, places] of targets[location as keyof typeof targets].entries()) {
        const own = sources[piece]?.read(step, 0, places.length) ?? [];
        for (let at = 0; at < own.length; at++) if (!Number.isNaN(own[at])) values[places[at]!] = own[at]!;
      }
      return { sources, step, values };
    }
    return {
      ...field,
      read(step, start, count) {
        if (latest?.sources !== sources || latest.step !== step) latest = gather(step);
        return latest.values.slice(start, start + count);
      },
    };
  });
  return { ...whole, fields };
}
