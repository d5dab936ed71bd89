import { z } from "zod";
import { variableLocations } from "@/lib/contract/mesh";
import { defineInspector } from "../inspector";
import { label } from "../selectors";

import { meshFileOf } from "./mesh-surface";

const whole = z.number().int().min(0).optional();
const point = z.array(z.number()).min(1).max(3);

export const meshInspector = defineInspector({
  selectors: {
    variable: label.describe(
      'Exodus, mesh: adds its range, its mean by size, and where the extremes lie. "stress" gives von Mises, a vector its magnitude.',
    ),
    step: whole.describe("Exodus: from 0; by default the last."),
    history: z.boolean().optional().describe("Exodus: the variable at every step, and when and where it is highest."),
    node: whole.describe("Exodus, mesh: the value at the node of this id."),
    element: whole.describe("Exodus, mesh: the value in the element of this id."),
    point: point.optional().describe("Exodus, mesh: the value nearest to [x, y, z]."),
    block: z
      .union([z.number().int(), z.string().max(500)])
      .optional()
      .describe("Exodus, mesh: only this block or part, by id or name."),
    line: z
      .strictObject({ from: point, to: point, samples: z.number().int().min(2).max(1000).optional() })
      .optional()
      .describe("Exodus, mesh: the variable interpolated along a line, as a profile."),
    location: z.enum(variableLocations).optional().describe("Exodus, mesh: chooses between variables of one name."),
  },
  inspect: async (artifact, selectors, { services, signal }) =>
    services.workers.run("inspectMesh", { ...selectors, ...(await meshFileOf(services, artifact)) }, { signal }),
});
