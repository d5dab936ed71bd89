import { ShellMeasure } from "../measure/shell-measure";
import type { Block, Mesh } from "./mesh";
import { facesOf, ringOf, shapeOf } from "./shapes";

/** The volume that the surface elements of `blocks` enclose, in all and for each; null where they are not closed. */
export function measureSurfaces(mesh: Mesh, blocks: Block[]) {
  const geometry = mesh.geometry();
  const together = new ShellMeasure();
  const parts = blocks.map(({ first, count }) => {
    const own = new ShellMeasure();
    for (let element = first; element < first + count; element++) {
      if (shapeOf(geometry, element).dimension !== 2) continue;
      for (const ring of facesOf(geometry, element).map(ringOf)) {
        for (let at = 2; at < ring.length; at++) {
          own.add(geometry.points, ring[0]!, ring[at - 1]!, ring[at]!);
          if (blocks.length > 1) together.add(geometry.points, ring[0]!, ring[at - 1]!, ring[at]!);
        }
      }
    }
    return own.volume;
  });
  // The groups of an OBJ file, and the faces of an IGES file, may be closed only together.
  const volume = parts.includes(null) ? together.volume : parts.reduce<number>((sum, part) => sum + part!, 0);
  return { volume, parts };
}
