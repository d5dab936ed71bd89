import { z } from "zod";

export const pythonStatusSchema = z.object({
  state: z
    .enum(["not_installed", "installing", "no_sandbox", "ready"])
    .describe("`run_python` is offered when `ready`."),
  version: z.string().optional(),
  isOutdated: z.boolean().optional().describe("This release locks other packages than those installed."),
  progress: z.string().optional(),
  reason: z.string().optional().describe("Why the sandbox cannot be used."),
  error: z.string().optional().describe("Why the last installation failed."),
});
export type PythonStatus = z.infer<typeof pythonStatusSchema>;
