import { type Shape, shape } from "../mesh/shapes";

type Family = { names: RegExp; linear: Shape; higher?: Record<number, Shape> };

// Types with further nodes (HEX9, TET14, WEDGE21) are drawn as the richest shape whose nodes they begin with.
const families: Family[] = [
  {
    names: /^HEX(?!SHELL)/,
    linear: shape.hexahedron,
    higher: { 20: shape.exodusHexahedron20, 27: shape.exodusHexahedron27 },
  },
  { names: /^HEXSHELL/, linear: shape.hexahedron },
  { names: /^TET/, linear: shape.tetrahedron, higher: each([10, 11, 14, 15], shape.tetrahedron10) },
  {
    names: /^(WED|PRISM)/,
    linear: shape.wedge,
    higher: { ...each([15, 16, 20, 21], shape.exodusWedge15), 18: shape.exodusWedge18 },
  },
  { names: /^PYR/, linear: shape.pyramid, higher: { ...each([13, 18, 19], shape.pyramid13), 14: shape.pyramid14 } },
  { names: /^(QUA|SHE)/, linear: shape.quad, higher: { 6: shape.triangle6, 8: shape.quad8, 9: shape.quad9 } },
  { names: /^(TRI|SHE)/, linear: shape.triangle, higher: { 6: shape.triangle6, 7: shape.triangle7 } },
  { names: /^(BAR|BEA|TRU|EDG|ROD|LIN|STR|SPR|SHE)/, linear: shape.curve },
];

function each(nodeCounts: number[], value: Shape) {
  return Object.fromEntries(nodeCounts.map((count) => [count, value]));
}

/** Goes by the node count as well as the name, since writers put `HEX`, `hex8` and `HEX8` alike. */
export function exodusShape(type: string, nodeCount: number, dimensions: number): Shape {
  const name = type.toUpperCase();
  if (name.startsWith("NSIDED")) return shape.polygon;
  if (name.startsWith("NFACED")) return shape.polyhedron;
  if (name.startsWith("SHE") && dimensions < 3 && [2, 3].includes(nodeCount)) return shape.curve;
  const family = families.find(({ names, linear }) => names.test(name) && nodeCount >= linear.nodeCount);
  if (family) return family.higher?.[nodeCount] ?? family.linear;
  // Particles, and types such as superelements that have nodes but no shape.
  return nodeCount === 2 ? shape.curve : shape.points;
}
