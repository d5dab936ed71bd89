import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { isAudio, isImage, isVideo } from "./media-types";
import type { Viewer } from "./viewer";

/** The first that accepts an artifact shows it. What none accepts gets the download card. */
const viewers: Viewer[] = [
  // Citations come first, whatever file they point at.
  // Models and diagrams.
  // Documents and tables.
  // Pictures, video and sound.
  {
    name: "chart",
    accepts: (artifact) => artifact.producerAgentId === "generate_chart" && isImage(artifact),
    preview: "fixed",
    load: async () => (await import("./chart/chart-viewer")).ChartViewer,
  },
  { name: "image", accepts: isImage, preview: "content", load: async () => (await import("./image-viewer")).default },
  {
    name: "media",
    accepts: (artifact) => isVideo(artifact) || isAudio(artifact),
    preview: "content",
    keepsPlaying: true,
    load: async () => (await import("./media-viewer")).default,
  },
  // Any other text comes last.
];

export function findViewer(artifact: ArtifactMetadata): Viewer | undefined {
  return viewers.find((viewer) => viewer.accepts(artifact));
}
