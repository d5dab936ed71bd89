import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { isBrowserImage } from "@/lib/contract/format-of";

/** A picture that carries its data, and so can be explored. */
export const isChart = (artifact: ArtifactMetadata) =>
  artifact.producerAgentId === "generate_chart" && isBrowserImage(artifact);
