import {
  type Box3,
  BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  Plane,
  Vector3,
} from "three";
import { cornersOf, sliceSolid } from "@/lib/formats/ifc/slice-solid";
import type { ProductSolid } from "./fetch-solids";

/** The file's axes, as they lie in the Y-up scene. */
export const axes = { X: new Vector3(1, 0, 0), Y: new Vector3(0, 0, -1), Z: new Vector3(0, 1, 0) };
export type Axis = keyof typeof axes;
export const axisNames = Object.keys(axes) as Axis[];

/** `level` is the file's own coordinate, in metres. What lies beyond it is cut away, or when flipped, what lies before. */
export type Cut = { axis: Axis; level: number; flipped: boolean };

/** From where to where something reaches along each of the file's axes, in metres. */
export type Extent = Record<Axis, { min: number; max: number }>;

/** `origin` is where the file's origin lies in the scene. */
export function extentOf(box: Box3, origin: Vector3): Extent {
  const along = (axis: Axis) => {
    const ends = [box.min, box.max].map((end) => end.clone().sub(origin).dot(axes[axis]));
    return { min: Math.min(...ends), max: Math.max(...ends) };
  };
  return { X: along("X"), Y: along("Y"), Z: along("Z") };
}

/** A little short of halfway, where a floor often lies, and with the side that faces the first camera cut away. */
export function firstCut(axis: Axis, extent: Extent): Cut {
  const { min, max } = extent[axis];
  return { axis, level: Number((min + 0.4 * (max - min)).toFixed(max - min > 1 ? 2 : 4)), flipped: axis === "Y" };
}

export function planeOf({ axis, level, flipped }: Cut, origin: Vector3): Plane {
  const plane = new Plane(axes[axis].clone().negate(), level + origin.dot(axes[axis]));
  return flipped ? plane.negate() : plane;
}

/** Keeps a cap from being cut away by its own plane. */
const CAP_INSET_METRES = 0.001;
const CAP_COLOR = "#59615e";

/** Settings for a material whose faces must not swallow the lines drawn on them. */
export const behindLines = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };

export function capOf(solid: ProductSolid, plane: Plane) {
  const slice = sliceSolid(solid, new Plane(plane.normal, plane.constant - CAP_INSET_METRES));
  return { ...slice, productId: solid.productId };
}

/** The faces and outlines where planes pass through solids, which would otherwise look hollow. */
export class Caps extends Group {
  readonly faces = new Mesh(
    new BufferGeometry(),
    new MeshBasicMaterial({ vertexColors: true, side: DoubleSide, ...behindLines }),
  );
  private readonly outlines = new LineSegments(new BufferGeometry(), new LineBasicMaterial({ color: 0x1f2422 }));
  /** The product of each triangle of `faces`. */
  owners: (number | undefined)[] = [];
  corners: { point: Vector3; productId?: number }[] = [];
  private colors: ReadonlyMap<number | undefined, string> = new Map();

  constructor() {
    super();
    this.add(this.faces, this.outlines);
  }

  setSlices(slices: ReturnType<typeof capOf>[]) {
    this.corners = slices.flatMap(({ outline, productId }) =>
      cornersOf(outline).map((point) => ({ point, productId })),
    );
    this.owners = slices.flatMap(({ fill, productId }) => Array(fill.length / 3).fill(productId));
    this.faces.geometry.dispose();
    this.faces.geometry = new BufferGeometry().setFromPoints(slices.flatMap(({ fill }) => fill));
    this.outlines.geometry.dispose();
    this.outlines.geometry = new BufferGeometry().setFromPoints(slices.flatMap(({ outline }) => outline));
    this.paint(this.colors);
  }

  /** The cut faces of other products are grey. */
  paint(colors: ReadonlyMap<number | undefined, string>) {
    this.colors = colors;
    const channels = this.owners.flatMap((id) => {
      const rgb = new Color(colors.get(id) ?? CAP_COLOR).toArray();
      return [...rgb, ...rgb, ...rgb];
    });
    this.faces.geometry.setAttribute("color", new Float32BufferAttribute(channels, 3));
  }
}
