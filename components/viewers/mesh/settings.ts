import type { MeshSummary, MeshSurface, MeshVariable, Range } from "@/lib/contract/mesh";
import type { ColorMap } from "./color-maps";

/** `position` is in the units of the surface's positions. What lies above it is removed, or with `flipped` below. */
export type Clip = { axis: number; position: number; flipped: boolean };

export type Settings = {
  step: number;
  variable?: MeshVariable;
  colorMap: ColorMap;
  range: "step" | "all" | Range;
  /** The name of the vector to deform by. */
  deform?: string;
  scale: number;
  /** Indices of the blocks and sets that are drawn. */
  shown: ReadonlySet<number>;
  edges: boolean;
  clip?: Clip;
};

export type ChangeSettings = (change: Partial<Settings>) => void;
export type SettingsProps = { summary: MeshSummary; settings: Settings; change: ChangeSettings };

/** Beyond this many faces, edges hide more than they show. */
const MAX_FACES_WITH_EDGES = 4000;
const BOOKKEEPING =
  /^(n[xyz]|[stuv]|red|green|blue|alpha)$|normal|tcoord|ghost|([_ ]ids?|nodeid|elementid|objectid|fileid)$/i;

export const drawable = (summary: MeshSummary) => summary.variables.filter(({ location }) => location !== "global");

/** What a group is first shown by: its von Mises value or its magnitude. */
export function mainPart(summary: MeshSummary, variable: MeshVariable): MeshVariable {
  const parts = partsOf(summary, variable);
  const named = (name: string) => parts.find(({ part }) => part === name);
  return named("von Mises") ?? named("Magnitude") ?? variable;
}

export function partsOf(summary: MeshSummary, { group, location }: MeshVariable): MeshVariable[] {
  return summary.variables.filter((other) => group && other.group === group && other.location === location);
}

function firstVariable({ summary, colors }: MeshSurface): MeshVariable | undefined {
  if (colors) return undefined;
  const isResult = ({ name, group }: MeshVariable) => summary.format === "exodus" || !BOOKKEEPING.test(group ?? name);
  const results = drawable(summary).filter(isResult);
  const chosen =
    results.find(({ group, part }) => part === "von Mises" && /stress|^sig/i.test(group ?? "")) ??
    results.find(({ group }) => !group) ??
    results[0];
  return chosen && mainPart(summary, chosen);
}

/** A variable on sets can be seen only with those sets. */
export function withVariable(summary: MeshSummary, shown: Settings["shown"], variable?: MeshVariable) {
  const sets = summary.groups.flatMap(({ kind }, index) => (kind === variable?.location ? [index] : []));
  return { variable, shown: sets.length > 0 ? new Set([...shown, ...sets]) : shown };
}

/** The last step, coloured by the most telling result, and deformed if the file has displacements. */
export function initialSettings(surface: MeshSurface): Settings {
  const { summary } = surface;
  const blocks = new Set(summary.groups.flatMap(({ kind }, index) => (kind === "block" ? [index] : [])));
  const blockFaces = summary.groups.reduce((sum, { kind, count }) => sum + (kind === "block" ? count : 0), 0);
  return {
    step: Math.max(0, summary.times.length - 1),
    ...withVariable(summary, blocks, firstVariable(surface)),
    colorMap: "Viridis",
    range: "step",
    deform: summary.vectors.find((vector) => vector.isDisplacement)?.name,
    scale: 1,
    edges: ["exodus", "vtk"].includes(summary.format) && blockFaces <= MAX_FACES_WITH_EDGES,
  };
}
