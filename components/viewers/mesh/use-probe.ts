import { useMemo } from "react";
import type { MeshSummary, MeshVariable, VariableLocation } from "@/lib/contract/mesh";
import { cornersOf } from "@/lib/formats/picture/primitives";
import type { Run } from "./load-run";
import type { Picked } from "./pick";
import { useLatest } from "./use-latest";

/** Which node, element or set entry a pick stands for, given the variable on show. */
function toTarget(summary: MeshSummary, picked: Picked, variable: MeshVariable | undefined) {
  const { body, face, point } = picked;
  const { kind } = summary.groups[body.groups[face]!]!;
  const own: VariableLocation = kind === "block" ? "element" : kind;
  const atNode = variable?.location === "nodal" || summary.elements === 0;
  const location = atNode ? "nodal" : own;
  return {
    picked,
    query: {
      location,
      index: atNode ? body.nodes[point]! : body.owners[face]!,
      variable: variable?.location === location ? variable.name : undefined,
    },
    /** The marker stands at the mean of these points of the body. */
    points: atNode ? Uint32Array.of(point) : cornersOf(body, face),
  };
}

/** The picked place as the file numbers it, and the variable's exact value there at every step. */
export function useProbe(run: Run | undefined, picked?: Picked, variable?: MeshVariable) {
  const summary = run?.surface.summary;
  const target = useMemo(() => summary && picked && toTarget(summary, picked, variable), [summary, picked, variable]);
  const key = target && JSON.stringify([run?.id, run?.client.minus, target.query]);
  const { current, error } = useLatest(key, () => run!.client.probe(target!.query));
  return target && { ...target, result: current, error };
}

export type Probe = NonNullable<ReturnType<typeof useProbe>>;
