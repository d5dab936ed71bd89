import type { MeshSummary, MeshVariable } from "./mesh";

/** The variables that can colour a mesh. */
export const drawable = (summary: MeshSummary) => summary.variables.filter(({ location }) => location !== "global");

/** Every reading of the vector or tensor that a variable belongs to. */
export function partsOf(summary: MeshSummary, { group, location }: MeshVariable): MeshVariable[] {
  return summary.variables.filter((other) => group && other.group === group && other.location === location);
}

/** What a group is first shown by: its von Mises value or its magnitude. */
export function mainPart(summary: MeshSummary, variable: MeshVariable): MeshVariable {
  const parts = partsOf(summary, variable);
  const named = (name: string) => parts.find(({ part }) => part === name);
  return named("von Mises") ?? named("Magnitude") ?? variable;
}
