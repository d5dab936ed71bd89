import { BufferAttribute, BufferGeometry, DoubleSide, Group, Mesh, MeshLambertMaterial, type Vector3 } from "three";
import { changeColors, type IfcComparison } from "@/lib/contract/ifc";

const opacities = { removed: 0.85, moved: 0.25 };

/** What an earlier version had and this one has not: removed elements, and moved ones where they stood. */
export class EarlierShapes extends Group {
  /** `origin` is where the file's origin lies in the scene. */
  show(comparison: IfcComparison | undefined, origin: Vector3) {
    for (const { geometry, material } of this.children as Mesh<BufferGeometry, MeshLambertMaterial>[]) {
      geometry.dispose();
      material.dispose();
    }
    this.clear();
    if (!comparison) return;
    const [x = 0, y = 0, z = 0] = comparison.origin;
    this.position.set(x, z, -y).add(origin);
    this.rotation.x = -Math.PI / 2;
    for (const change of ["removed", "moved"] as const) {
      const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(comparison[change], 3));
      const look = { color: changeColors[change], opacity: opacities[change], transparent: true };
      this.add(new Mesh(geometry, new MeshLambertMaterial({ ...look, side: DoubleSide, flatShading: true })));
    }
  }
}
