import { z } from "zod";
import { modelOptions, presetOf } from "../model-options";
import { definePicture } from "../picture";
import { label } from "../selectors";
import { meshFileOf, openMeshSurface, otherRunOf } from "./mesh-surface";

export const meshPicture = definePicture({
  options: {
    variable: label.describe('Mesh: colours by it; "blocks" colours by block. By default the main result.'),
    unit: z.string().max(20).optional().describe("Mesh: the variable's unit, if you know it, for the legend."),
    step: z.number().int().min(0).optional().describe("Mesh: from 0; by default the last."),
    blocks: z
      .array(z.union([z.number().int(), z.string().max(500)]))
      .min(1)
      .max(1000)
      .optional()
      .describe("Mesh: only these, by id or name."),
    scale: z
      .union([z.number().min(-1e15).max(1e15), z.literal("auto")])
      .optional()
      .describe("Mesh: of the displacements; by default 1."),
    range: z
      .object({ min: z.number(), max: z.number() })
      .refine(({ min, max }) => min < max, "`min` must be below `max`.")
      .optional()
      .describe("Mesh: of the colours. Give two runs the same."),
    ...modelOptions,
  },
  async draw(artifact, { camera, minus, ...options }, { services, signal, input, outputPath, width, height }) {
    const request = {
      ...options,
      ...(await meshFileOf(services, artifact)),
      minus: minus === undefined ? undefined : await otherRunOf(services, await input(minus)),
      surfacePath: await openMeshSurface(services, artifact),
      camera: presetOf(camera),
    };
    return services.workers.run("drawMesh", { ...request, outputPath, width, height }, { signal });
  },
});
