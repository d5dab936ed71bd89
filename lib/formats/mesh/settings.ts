import type { MeshPicture, MeshSummary, MeshVariable, Range, Vector } from "@/lib/contract/mesh";
import type { ColorMap } from "../picture/color-maps";
import type { Clip } from "../picture/layer";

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
  /** Its position is in the units of the surface's positions. */
  clip?: Clip;
  /** Along which the variable is plotted, in the file's coordinates. */
  line?: { from: Vector; to: Vector };
  comparison?: { otherId: string; mode: "beside" | "difference" };
};

export type ChangeSettings = (change: Partial<Settings>) => void;
export type SettingsProps = { summary: MeshSummary; settings: Settings; change: ChangeSettings };

/** Beyond this many faces, edges hide more than they show. */
const MAX_FACES_WITH_EDGES = 4000;

/** A variable on sets can be seen only with those sets. */
export function withVariable(summary: MeshSummary, shown: Settings["shown"], variable?: MeshVariable) {
  const sets = summary.groups.flatMap(({ kind }, index) => (kind === variable?.location ? [index] : []));
  return { variable, shown: sets.length > 0 ? new Set([...shown, ...sets]) : shown };
}

export function initialSettings({ summary, firstStep }: MeshPicture): Settings {
  const variable = summary.variables.find(({ name }) => name === firstStep.variable);
  const blocks = new Set(summary.groups.flatMap(({ kind }, index) => (kind === "block" ? [index] : [])));
  const blockFaces = summary.groups.reduce((sum, { kind, count }) => sum + (kind === "block" ? count : 0), 0);
  return {
    step: firstStep.step,
    ...withVariable(summary, blocks, variable),
    colorMap: "Viridis",
    range: "step",
    deform: firstStep.deform,
    scale: 1,
    edges: ["exodus", "vtk"].includes(summary.format) && blockFaces <= MAX_FACES_WITH_EDGES,
  };
}

/** The scale at which the largest displacement is a tenth of the model. */
export function visibleScale(displacements: Float32Array | undefined): number {
  const largest = displacements?.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return largest ? Number((0.1 / largest).toPrecision(2)) : 1;
}
