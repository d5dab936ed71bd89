import { Matrix4, Plane, Vector3 } from "three";
import { sliceSolid } from "../ifc/slice-solid";
import { toRgb } from "../picture/color-maps";
import type { SceneLayer } from "../picture/draw-layer";
import type { Clip } from "../picture/layer";
import { measureSurfaces } from "./measure-surfaces";
import type { Model } from "./model";

const CUT_COLOR = toRgb("#a3aba7");

/**
 * The faces that a cut makes through closed surfaces, such as the parts of a STEP file, which would otherwise look
 * hollow. The objects of `skin`, their triangles, are the blocks of `model` that have elements.
 */
export function closeCut(model: Model, skin: SceneLayer, { axis, position }: Clip): SceneLayer {
  const { volume, parts } = measureSurfaces(
    model,
    model.blocks.filter(({ count }) => count > 0),
  );
  // The faces of an IGES file may be closed only together.
  const isOneSolid = volume !== null && parts.includes(null);
  const { cells, faces } = skin.primitives;
  const isAbove = (at: number) => skin.positions[3 * cells[at]! + axis]! >= position;
  const isCrossed = (at: number) => isAbove(at + 1) !== isAbove(at + 2) || isAbove(at + 1) !== isAbove(at + 3);
  const crossed = faces.keys().filter((triangle) => isCrossed(4 * triangle));
  const solids = Map.groupBy(crossed, (triangle) => (isOneSolid ? 0 : skin.objects![faces[triangle]!]!));
  const plane = new Plane(new Vector3().setComponent(axis, 1), -position);
  const corners = [...solids].flatMap(([block, triangles]) => {
    if (!isOneSolid && parts[block] === null) return [];
    const indices = triangles.flatMap((triangle) => [...cells.subarray(4 * triangle + 1, 4 * triangle + 4)]);
    const { fill } = sliceSolid({ positions: skin.positions, indices, transform: new Matrix4() }, plane);
    return fill.map((point) => ({ point, block }));
  });
  const capFaces = new Uint32Array(corners.length / 3).map((_, at) => at);
  return {
    role: "set",
    positions: Float32Array.from(corners.flatMap(({ point }) => point.toArray())),
    primitives: {
      size: 3,
      cells: Uint32Array.from([...capFaces].flatMap((at) => [3, 3 * at, 3 * at + 1, 3 * at + 2])),
      faces: capFaces,
    },
    paint: { by: "all", color: CUT_COLOR },
    objects: capFaces.map((at) => corners[3 * at]!.block),
    isClipped: false,
  };
}
