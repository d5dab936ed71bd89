import { z } from "zod";
import { variableLocations } from "@/lib/contract/mesh";
import { defineInspector } from "../inspector";
import { label } from "../selectors";

const whole = z.number().int().min(0).optional();

import { meshFileOf } from "./mesh-surface";

export const meshInspector = defineInspector({
  selectors: {
    variable: label.describe(
      'Exodus, mesh: adds its range and where the extremes lie. "stress" gives von Mises, a vector its magnitude.',
    ),
    step: whole.describe("Exodus: from 0; by default the last."),
    history: z.boolean().optional().describe("Exodus: the variable at every step, and when and where it is highest."),
    node: whole.describe("Exodus, mesh: the value at the node of this id."),
    element: whole.describe("Exodus, mesh: the value in the element of this id."),
    point: z.array(z.number()).min(1).max(3).optional().describe("Exodus, mesh: the value nearest to [x, y, z]."),
    location: z.enum(variableLocations).optional().describe("Exodus, mesh: chooses between variables of one name."),
  },
  inspect: async (artifact, selectors, { services, signal }) =>
    services.workers.run("inspectMesh", { ...selectors, ...(await meshFileOf(services, artifact)) }, { signal }),
});
