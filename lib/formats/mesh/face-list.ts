import type { Bounds, Faces, Vector } from "@/lib/contract/mesh";
import { checkCount, limits } from "./limits";
import { NumberList } from "./numbers";

/** The centre and the longest side of the bounds, by which positions are brought near the unit cube. */
export function frameOf({ min, max }: Bounds) {
  const origin = min.map((low, axis) => low / 2 + max[axis]! / 2) as Vector;
  return { origin, size: Math.max(...min.map((low, axis) => max[axis]! - low)) || 1 };
}

/** Collects faces for the browser. */
export class FaceList {
  readonly positions = new NumberList(Float32Array);
  readonly nodes = new NumberList(Uint32Array);
  private readonly kinds = new NumberList(Uint8Array);
  private readonly offsets = new NumberList(Uint32Array);
  private readonly corners = new NumberList(Uint32Array);
  private readonly owners = new NumberList(Uint32Array);

  constructor() {
    this.offsets.push(0);
  }

  get length() {
    return this.kinds.length;
  }

  /** Gives the new point's index. */
  addPoint(node: number, position: number[]): number {
    this.positions.pushAll(position);
    this.nodes.push(node);
    return this.nodes.length - 1;
  }

  addFace(kind: number, corners: number[], owner: number) {
    checkCount(this.length + 1, limits.drawnFaces, "or more faces to draw");
    this.kinds.push(kind);
    this.corners.pushAll(corners);
    this.offsets.push(this.corners.length);
    this.owners.push(owner);
  }

  toFaces(): Faces & { nodes: Uint32Array } {
    return {
      positions: this.positions.toArray(),
      nodes: this.nodes.toArray(),
      kinds: this.kinds.toArray(),
      offsets: this.offsets.toArray(),
      corners: this.corners.toArray(),
      owners: this.owners.toArray(),
    };
  }
}
