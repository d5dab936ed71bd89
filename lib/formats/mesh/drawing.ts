import type { Faces, MeshSection, MeshStep, MeshSurface, Range } from "@/lib/contract/mesh";
import {
  type ColorMap,
  colorTable,
  groupColor,
  type Rgb,
  toLevels,
  toRgb,
  UNDEFINED_COLOR,
} from "../picture/color-maps";
import type { Layer, Paint } from "../picture/layer";
import { type Primitives, toEdges, toPrimitives } from "../picture/primitives";
import type { Settings } from "./settings";

/** Values from the server with the settings that they answer, so that a picture and its labels always agree. */
export type Frame = MeshStep & Pick<Settings, "step" | "variable" | "scale" | "clip"> & { section?: MeshSection };

/** Faces with the group and the node of each, and the primitives of those that are shown. */
export type Body = Faces & {
  nodes: Uint32Array;
  groups: Uint32Array;
  blocks: Primitives[];
  sets: Primitives[];
  edges?: Primitives;
};

export type Drawn = Layer & {
  /** Stays the same from frame to frame. */
  key: string;
  /** Present on what can be picked. */
  body?: Body;
};

const EDGE_COLOR = toRgb("#2b3230");

export function groupsOfFaces({ summary, kinds }: MeshSurface): Uint32Array {
  const groups = new Uint32Array(kinds.length);
  for (const [index, { first, count }] of summary.groups.entries()) groups.fill(index, first, first + count);
  return groups;
}

export function toBody(
  faces: Faces & Pick<Body, "nodes" | "groups">,
  { summary }: MeshSurface,
  { shown, edges }: Pick<Settings, "shown" | "edges">,
): Body {
  const isShown = (face: number) => shown.has(faces.groups[face]!);
  const inBlock = (face: number) => summary.groups[faces.groups[face]!]!.kind === "block";
  return {
    ...faces,
    blocks: toPrimitives(faces, (face) => isShown(face) && inBlock(face)),
    sets: toPrimitives(faces, (face) => isShown(face) && !inBlock(face)),
    edges: edges ? toEdges(faces, isShown) : undefined,
  };
}

export function deformedPositions({ positions }: Faces, { displacements, scale }: Frame): Float32Array {
  return displacements ? positions.map((value, at) => value + scale * displacements[at]!) : positions;
}

function paintEach({ faces }: Primitives, colorOf: (face: number) => Rgb): Paint {
  const colors = new Uint8Array(3 * faces.length);
  for (let at = 0; at < faces.length; at++) colors.set(colorOf(faces[at]!), 3 * at);
  return { by: "primitive", colors };
}

type Look = { surface: MeshSurface; frame: Frame; range?: Range; colorMap: ColorMap };

function createPainter({ surface, frame, range, colorMap }: Look, body: Body, values: Float32Array | undefined) {
  const table = colorTable(colorMap);
  const levels = values && toLevels(values, range ?? { min: 0, max: 1 });
  const location = frame.variable?.location;
  const ownColors = surface.summary.groups.map(({ kind }, index) => toRgb(groupColor(kind, index)));
  const ownColor = (face: number) => ownColors[body.groups[face]!]!;
  const valueColor = (face: number): Rgb | undefined =>
    table[Math.round(255 * Math.min(1, Math.max(0, levels?.[face] ?? NaN)))];

  return (role: "block" | "set", primitives: Primitives): Paint => {
    if (role === "set") {
      const isOnSets = location === "sideSet" || location === "nodeSet";
      return paintEach(primitives, (face) => (isOnSets ? (valueColor(face) ?? UNDEFINED_COLOR) : ownColor(face)));
    }
    if (levels && location === "nodal") return { by: "level", levels, table };
    if (location) return paintEach(primitives, (face) => valueColor(face) ?? UNDEFINED_COLOR);
    if (surface.colors) return { by: "point", colors: surface.colors };
    return ownColors.length === 1 ? { by: "all", color: ownColors[0]! } : paintEach(primitives, ownColor);
  };
}

/** What to draw for the surface, which is clipped, or for the section that closes the cut. */
export function drawBody(name: "surface" | "section", body: Body, positions: Float32Array, look: Look): Drawn[] {
  const paint = createPainter(look, body, (name === "surface" ? look.frame : look.frame.section)?.values);
  const draw = (role: Drawn["role"], primitives: Primitives): Drawn[] => {
    if (primitives.faces.length === 0) return [];
    const shared = {
      key: `${name} ${role} ${primitives.size}`,
      role,
      positions,
      primitives,
      isClipped: name === "surface",
    };
    const isPainted = role === "block" || role === "set";
    return [
      isPainted
        ? { ...shared, body, paint: paint(role, primitives) }
        : { ...shared, paint: { by: "all", color: EDGE_COLOR } },
    ];
  };
  return [
    ...body.blocks.flatMap((primitives) => draw("block", primitives)),
    ...body.sets.flatMap((primitives) => draw("set", primitives)),
    ...(body.edges ? draw("edge", body.edges) : []),
  ];
}

export function drawMarker(position: number[]): Drawn {
  const primitives = { size: 1 as const, cells: Uint32Array.of(1, 0), faces: Uint32Array.of(0) };
  const paint = { by: "all" as const, color: toRgb("#ff2d95") };
  return { key: "marker", role: "marker", positions: Float32Array.from(position), primitives, paint, isClipped: false };
}

/** A line between two points, with a dot at its start. */
export function drawLine(positions: number[]): Drawn[] {
  const start = { ...drawMarker(positions), key: "line start" };
  return [
    start,
    { ...start, key: "line", primitives: { size: 2, cells: Uint32Array.of(2, 0, 1), faces: Uint32Array.of(0) } },
  ];
}
