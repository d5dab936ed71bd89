import type { MeshFormat, VariableLocation } from "@/lib/contract/mesh";
import type { Numbers } from "./numbers";

/** Elements of every shape in one list. A polyhedron lists its faces, each ended by -1. */
export type Geometry = {
  /** x, y, z for each node. */
  points: Float64Array;
  /** For each element, its place in `shapes` of shapes.ts. */
  shapes: Uint8Array;
  /** Element `i` has the nodes `connectivity[offsets[i]]` up to `connectivity[offsets[i + 1]]`. */
  offsets: Uint32Array;
  connectivity: Int32Array;
  /** RGB for each node. */
  colors?: Uint8Array;
};

/** The `count` elements from `first` on. Blocks follow each other and cover all elements. */
export type Block = { id: number; name: string; type: string; first: number; count: number };

/** Its entries are numbered from `first`, through all the sets of its kind. */
export type MeshSet = {
  id: number;
  name: string;
  first: number;
  count: number;
  /** The nodes of a node set or the elements of a side set, by index. */
  members(): Int32Array;
};

type SideSet = MeshSet & { sides(): Numbers };

/** One stored number for each node, element or set entry, or a single one for a global. */
export type Field = {
  name: string;
  location: VariableLocation;
  /** Set on each component of an array that has several. */
  component?: { index: number; count: number; label?: string };
  /** A fresh array, with NaN where the field is not defined. */
  read(step: number, start: number, count: number): Float64Array;
};

/** What every reader gives. Whatever is large is read only when asked for. */
export type Mesh = {
  format: MeshFormat;
  /** The dialect, as people name it: "CDF-2", "binary STL". */
  encoding: string;
  title?: string;
  lengthUnit?: string;
  nodeCount: number;
  elementCount: number;
  /** How many coordinates the file stores, where that can be fewer than three. */
  spatialDimensions?: number;
  /** The highest dimension of its elements. */
  dimension: number;
  blocks: Block[];
  sideSets: SideSet[];
  nodeSets: MeshSet[];
  times: number[];
  fields: Field[];
  geometry(): Geometry;
  /** The ids by which people know nodes and elements: an index plus a base, or a list. */
  ids(of: "node" | "element"): number | Numbers;
  /** The constants of a block's elements, such as a shell's thickness: one row of `names.length` for each element. */
  attributesOf?(blockId: number): { names: string[]; values(): Numbers } | undefined;
  /** Among how many files the whole mesh is split, where the file says so. */
  pieceCount?: number;
  /** What the file holds besides, such as "distribution factors". */
  unread?: string[];
  close?(): void;
};

/** How many values a field has at `location`. */
export function sizeAt(mesh: Mesh, location: VariableLocation): number {
  if (location === "nodal") return mesh.nodeCount;
  if (location === "element") return mesh.elementCount;
  if (location === "global") return 1;
  return (location === "sideSet" ? mesh.sideSets : mesh.nodeSets).reduce((sum, set) => sum + set.count, 0);
}

/** Computes on the first call only. */
export function once<Value>(compute: () => Value): () => Value {
  let kept: { value: Value } | undefined;
  return () => {
    kept ??= { value: compute() };
    return kept.value;
  };
}
