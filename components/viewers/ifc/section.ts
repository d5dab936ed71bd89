import {
  type Box3,
  BufferGeometry,
  DoubleSide,
  Group,
  LineBasicMaterial,
  LineSegments,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  Plane,
  Vector3,
} from "three";
import { type Solid, sliceSolid } from "./slice-solid";

/** The file's axes, as they lie in the Y-up scene. */
export const axes = { X: new Vector3(1, 0, 0), Y: new Vector3(0, 0, -1), Z: new Vector3(0, 1, 0) };
export type Axis = keyof typeof axes;

/** `position` runs from 0 to 1 along the axis. What lies beyond it is cut away, or when flipped, what lies before. */
export type Cut = { axis: Axis; position: number; flipped: boolean };

export function planeOf({ axis, position, flipped }: Cut, box: Box3): Plane {
  const ends = [box.min.dot(axes[axis]), box.max.dot(axes[axis])];
  const level = MathUtils.lerp(Math.min(...ends) - 0.01, Math.max(...ends) + 0.01, position);
  const plane = new Plane(axes[axis].clone().negate(), level);
  return flipped ? plane.negate() : plane;
}

/** Keeps a cap from being cut away by its own plane. */
const CAP_INSET_METRES = 0.001;

/** The faces and outlines where planes pass through solids, which would otherwise look hollow. */
export class Caps extends Group {
  readonly faces = new Mesh(
    new BufferGeometry(),
    new MeshBasicMaterial({ color: 0x59615e, side: DoubleSide, ...behindLines }),
  );
  private readonly outlines = new LineSegments(new BufferGeometry(), new LineBasicMaterial({ color: 0x1f2422 }));
  /** Of the outlines. */
  corners: Vector3[] = [];

  constructor() {
    super();
    this.add(this.faces, this.outlines);
  }

  setSlices(slices: ReturnType<typeof sliceSolid>[]) {
    this.corners = slices.flatMap(({ outline }) => outline);
    this.faces.geometry.dispose();
    this.faces.geometry = new BufferGeometry().setFromPoints(slices.flatMap(({ fill }) => fill));
    this.outlines.geometry.dispose();
    this.outlines.geometry = new BufferGeometry().setFromPoints(this.corners);
  }
}

export function capOf(solid: Solid, plane: Plane) {
  return sliceSolid(solid, new Plane(plane.normal, plane.constant - CAP_INSET_METRES));
}

/** Settings for a material whose faces must not swallow the lines drawn on them. */
export const behindLines = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
