import type { MeshSurface, MeshVariable, StepQuery } from "@/lib/contract/mesh";
import { drawable, mainPart } from "@/lib/contract/mesh-parts";

const BOOKKEEPING =
  /^(n[xyz]|[stuv]|red|green|blue|alpha)$|normal|tcoord|texture|ghost|([_ ]ids?|nodeid|elementid|objectid|fileid)$/i;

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

/** The last step, coloured by the most telling result, and deformed if the file has displacements. */
export function chooseFirstStep(surface: MeshSurface): StepQuery {
  const { times, vectors } = surface.summary;
  return {
    step: Math.max(0, times.length - 1),
    variable: firstVariable(surface)?.name,
    deform: vectors.find((vector) => vector.isDisplacement)?.name,
  };
}
