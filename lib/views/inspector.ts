import type { Artifact } from "@/lib/artifacts/artifact";
import type { ToolContext } from "@/lib/tools/define-tool";
import type { Selectors } from "./selectors";

export type Inspector = {
  accepts(artifact: Artifact): boolean;
  /** The result is bounded, says how to get the rest, and has no field named `artifacts` or `action`. */
  inspect(artifact: Artifact, selectors: Selectors, context: ToolContext): Promise<{ format: string }>;
};
