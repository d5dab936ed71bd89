import { z } from "zod";
import type { CameraPreset } from "@/lib/contract/camera";

// The options of `render_view` that meshes and IFC models share.

const presets = {
  iso: "Isometric",
  top: "Top",
  bottom: "Bottom",
  front: "Front",
  back: "Back",
  left: "Left",
  right: "Right",
} satisfies Record<string, CameraPreset>;
type CameraName = keyof typeof presets;

export const presetOf = (name: CameraName | undefined) => name && (presets[name] as CameraPreset);

export const modelOptions = {
  camera: z.enum(Object.keys(presets) as CameraName[]).optional(),
  plan: z.boolean().optional().describe("Cut and seen from above. IFC: a storey's floor plan with room names."),
  clip: z
    .object({ axis: z.enum(["x", "y", "z"]), at: z.number().optional(), flip: z.boolean().optional() })
    .optional()
    .describe("Cuts the model open at a coordinate; by default in the middle."),
  minus: z
    .string()
    .max(2000)
    .optional()
    .describe("Another file's id. Mesh: draws the difference. IFC: colours and lists what changed since that version."),
};
