import { BufferGeometry, EdgesGeometry, Float32BufferAttribute, LineBasicMaterial, LineSegments } from "three";
import type { ProductSolid } from "./fetch-solids";

const CREASE_DEGREES = 30;
/** Past either, finding and drawing edges would slow the model down more than they help. */
const MAX_DISTINCT_TRIANGLES = 250_000;
const MAX_POINTS = 2_000_000;

/** Lines along creases. They tell white walls from white floors, and keep thin things visible from far away. */
export class Edges extends LineSegments {
  private readonly ranges: { productId?: number; start: number; end: number }[] = [];

  constructor() {
    super(new BufferGeometry(), new LineBasicMaterial({ color: 0x666c69 }));
  }

  /** A model that is too large is left without any. */
  async trace(solids: AsyncIterable<ProductSolid>) {
    const shapes = new Map<unknown, BufferGeometry>();
    const coordinates: number[] = [];
    let triangles = 0;

    for await (const solid of solids) {
      const known = shapes.get(solid.shapeId ?? solid);
      if (!known) triangles += solid.indices.length / 3;
      if (triangles > MAX_DISTINCT_TRIANGLES || coordinates.length > MAX_POINTS * 3) return;
      const shape = known ?? findCreases(solid);
      shapes.set(solid.shapeId ?? solid, shape);

      const start = coordinates.length / 3;
      for (const value of shape.getAttribute("position").clone().applyMatrix4(solid.transform).array)
        coordinates.push(value);
      this.ranges.push({ productId: solid.productId, start, end: coordinates.length / 3 });
    }
    this.geometry.setAttribute("position", new Float32BufferAttribute(coordinates, 3));
  }

  hideProducts(hidden: ReadonlySet<number | undefined>) {
    if (!this.geometry.hasAttribute("position")) return;
    const shown: number[] = [];
    for (const { productId, start, end } of this.ranges) {
      if (!hidden.has(productId)) for (let point = start; point < end; point++) shown.push(point);
    }
    this.geometry.dispose();
    this.geometry.setIndex(shown);
  }
}

function findCreases({ positions, indices }: ProductSolid): BufferGeometry {
  const faces = new BufferGeometry().setAttribute("position", new Float32BufferAttribute(positions, 3));
  return new EdgesGeometry(faces.setIndex(Array.from(indices)), CREASE_DEGREES);
}
