import type { VariableLocation } from "@/lib/contract/mesh";
import { AppError } from "@/lib/errors";
import { averageOverElements } from "../measure/integrate";
import { boundsOf } from "./geometry";
import { type Block, type Mesh, once } from "./mesh";
import type { Model } from "./model";
import { shapeOf } from "./shapes";

const MAX_LISTED = 40;
const sizeNames = ["count", "length", "area", "volume"] as const;

/** The blocks with this id or name. The copies of a part in an assembly share one name. */
export function findBlocks({ blocks }: Mesh, wanted: string | number): Block[] {
  const text = String(wanted).trim().toLowerCase();
  const byName = blocks.filter(({ name }) => name && name.toLowerCase() === text);
  const byId = blocks.filter(({ id }) => String(id) === text.replace(/^block[ _]?/, ""));
  const [first, second] = typeof wanted === "number" ? [byId, byName] : [byName, byId];
  if (first.length + second.length > 0) return first.length > 0 ? first : second;
  const known = blocks.slice(0, MAX_LISTED).map(({ id, name }) => (name ? `${id} ("${name}")` : id));
  const more = blocks.length > MAX_LISTED ? " and more" : "";
  throw new AppError(
    "invalid_request",
    `This file has no block "${wanted}". It has ${known.join(", ") || "none"}${more}.`,
  );
}

/** Some blocks of a mesh, or without `chosen` all of it. */
export function createRegion(model: Model, chosen?: Block[]) {
  const geometry = model.geometry();
  const blocks = chosen ?? model.blocks;
  const hasElement = new Uint8Array(model.elementCount);
  for (const { first, count } of blocks) hasElement.fill(1, first, first + count);
  const hasNode = once(() => {
    const marks = new Uint8Array(model.nodeCount);
    for (const { first, count } of blocks) {
      const nodes = geometry.connectivity.subarray(geometry.offsets[first], geometry.offsets[first + count]);
      for (const node of nodes) if (node >= 0) marks[node] = 1;
    }
    return marks;
  });

  /** Volumes and areas cannot be added, so only the elements of the highest dimension that have a value count. */
  function weigh(values?: Float64Array) {
    const { sizes } = model.integrals();
    const sums = sizeNames.map((by) => ({ by, size: 0, sum: 0, first: NaN }));
    for (let element = 0; element < model.elementCount; element++) {
      const value = values ? values[element]! : 0;
      if (!hasElement[element] || !Number.isFinite(value)) continue;
      const { dimension } = shapeOf(geometry, element);
      const total = sums[dimension]!;
      const size = dimension === 0 ? 1 : sizes[element]! || 0;
      if (total.size === 0) total.first = value;
      total.size += size;
      total.sum += size * (value - total.first);
    }
    const [highest, ...lower] = sums.filter(({ size }) => size > 0).reverse();
    if (!highest) return undefined;
    const { by, size, sum, first } = highest;
    return { by, size, mean: first + sum / size, isMixed: lower.length > 0 };
  }

  return {
    blocks,
    weigh: () => weigh(),
    /** Blanks the values that lie outside. */
    restrict(values: Float64Array, location: VariableLocation): Float64Array {
      if (!chosen) return values;
      if (location !== "nodal" && location !== "element") {
        throw new AppError("invalid_request", "That variable is not stored on nodes or elements, so it has no block.");
      }
      const marks = location === "nodal" ? hasNode() : hasElement;
      return values.map((value, at) => (marks[at] ? value : NaN));
    },
    /** The integral of the field over the undeformed elements, divided by their size. */
    mean(values: Float64Array, location: VariableLocation) {
      if (location === "nodal") return weigh(averageOverElements(geometry, model.integrals(), values));
      return location === "element" ? weigh(values) : undefined;
    },
    bounds: () => boundsOf(geometry.points.map((value, at) => (hasNode()[Math.floor(at / 3)] ? value : NaN))),
  };
}

export type Region = ReturnType<typeof createRegion>;
