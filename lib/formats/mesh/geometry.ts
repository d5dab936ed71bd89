import type { Bounds, Vector } from "@/lib/contract/mesh";
import { checkCount, damaged, limits } from "./limits";
import type { Block, Geometry, Mesh } from "./mesh";
import { NumberList } from "./numbers";
import { nodesOf, type Shape, shape, shapes } from "./shapes";

/** Collects nodes, elements and named parts, for formats that do not declare their sizes. */
export class GeometryBuilder {
  readonly points = new NumberList(Float64Array);
  private readonly shapes = new NumberList(Uint8Array);
  private readonly offsets = new NumberList(Uint32Array);
  private readonly connectivity = new NumberList(Int32Array);
  private readonly parts: { name: string; first: number }[] = [];

  constructor() {
    this.offsets.push(0);
    this.beginPart("");
  }

  get nodeCount() {
    return this.points.length / 3;
  }

  get elementCount() {
    return this.shapes.length;
  }

  /** `base` is added to each node, where several pieces share one list. */
  add(elementShape: Shape, nodes: ArrayLike<number>, base = 0) {
    checkCount(this.shapes.length + 1, limits.elements, "elements");
    this.shapes.push(elementShape.id);
    for (let i = 0; i < nodes.length; i++) {
      const node = nodes[i]!;
      if (!(node >= -1 && node < limits.nodes)) throw missingNode();
      this.connectivity.push(node < 0 ? node : node + base);
    }
    this.offsets.push(this.connectivity.length);
  }

  /** Past the limit on blocks, further parts join the last one. */
  beginPart(name: string) {
    if (this.parts.at(-1)?.first === this.shapes.length) this.parts.pop();
    if (this.parts.length < limits.blocks) this.parts.push({ name, first: this.shapes.length });
  }

  toMesh(rest: Pick<Mesh, "format" | "encoding"> & Partial<Mesh>, colors?: Uint8Array): Mesh {
    const nodeCount = checkCount(this.nodeCount, limits.nodes, "nodes");
    const { elementCount } = this;
    const geometry = checkGeometry({
      points: this.points.toArray(),
      shapes: this.shapes.toArray(),
      offsets: this.offsets.toArray(),
      connectivity: this.connectivity.toArray(),
      colors,
    });
    const blocks = this.parts.map(({ name, first }, index): Block => {
      const count = (this.parts[index + 1]?.first ?? elementCount) - first;
      return { id: index + 1, name, type: "", first, count };
    });
    return {
      nodeCount,
      elementCount,
      dimension: geometry.shapes.reduce((highest, id) => Math.max(highest, shapes[id]!.dimension), 0),
      blocks: blocks.filter((block) => block.count > 0),
      sideSets: [],
      nodeSets: [],
      times: [],
      fields: [],
      geometry: () => geometry,
      ids: () => 0,
      ...rest,
    };
  }
}

const missingNode = () => damaged("an element refers to a node that does not exist");

/** After this, no index in the geometry needs checking. */
export function checkGeometry(geometry: Geometry): Geometry {
  const { offsets, connectivity } = geometry;
  const nodeCount = geometry.points.length / 3;
  for (let element = 0; element < geometry.shapes.length; element++) {
    const id = geometry.shapes[element]!;
    const end = offsets[element + 1]!;
    if (end - offsets[element]! < shapes[id]!.nodeCount) throw damaged("an element has too few nodes for its type");
    const lowest = id === shape.polyhedron.id ? -1 : 0;
    for (let i = offsets[element]!; i < end; i++) {
      if (connectivity[i]! < lowest || connectivity[i]! >= nodeCount) throw missingNode();
    }
  }
  return geometry;
}

/** Over finite coordinates; all zero when there are none. */
export function boundsOf(points: ArrayLike<number>): Bounds {
  const bounds: Bounds = { min: [0, 0, 0], max: [0, 0, 0] };
  for (let axis = 0; axis < 3; axis++) {
    let min = Infinity;
    let max = -Infinity;
    for (let i = axis; i < points.length; i += 3) {
      const value = points[i]!;
      if (value < min && value > -Infinity) min = value;
      if (value > max && value < Infinity) max = value;
    }
    if (min > max) continue;
    bounds.min[axis] = min;
    bounds.max[axis] = max;
  }
  return bounds;
}

export function pointOf({ points }: Geometry, node: number): Vector {
  return [points[3 * node]!, points[3 * node + 1]!, points[3 * node + 2]!];
}

/** The mean of an element's nodes. */
export function centreOf(geometry: Geometry, element: number): Vector {
  let [x, y, z, count] = [0, 0, 0, 0];
  for (const node of nodesOf(geometry, element)) {
    if (node < 0) continue;
    x += geometry.points[3 * node]!;
    y += geometry.points[3 * node + 1]!;
    z += geometry.points[3 * node + 2]!;
    count++;
  }
  return [x / count, y / count, z / count];
}
