import { faceKinds } from "@/lib/contract/mesh";
import type { Mesh } from "../mesh/mesh";
import { type Face, facesOf, ringOf, shapeOf } from "../mesh/shapes";

/** What an entry of a side set stands for: a face of a solid or shell, an edge of a plane element, or a line's end. */
export function sideFace(mesh: Mesh, type: string, element: number, side: number): Face | undefined {
  const { dimension } = shapeOf(mesh.geometry(), element);
  const faces = facesOf(mesh.geometry(), element);
  const [face] = faces;
  if (dimension === 3 || !face) return faces[side - 1];
  if (dimension < 2) {
    const end = face.nodes.at(side === 1 ? 0 : -1)!;
    return /^EDGE/i.test(type) ? { kind: faceKinds.point, nodes: [end] } : face;
  }
  // A shell's first two sides are its top and bottom, and so are those of a triangle in space.
  const isShell = /SHE/i.test(type) || (/^TRI/i.test(type) && mesh.spatialDimensions === 3);
  const edge = side - (isShell ? 3 : 1);
  if (edge < 0) return face;
  const ring = ringOf(face);
  const stride = face.kind === faceKinds.polygon ? 1 : 2;
  return { kind: faceKinds.line, nodes: [...ring, ring[0]!].slice(edge * stride, (edge + 1) * stride + 1) };
}
