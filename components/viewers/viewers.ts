import type { ArtifactMetadata } from "@/lib/contract/artifact";
import type { Viewer } from "./viewer";

/** The first that accepts an artifact shows it. What none accepts gets the download card. */
const viewers: Viewer[] = [
  // Citations come first, whatever file they point at.
  // Models and diagrams.
  // Documents and tables.
  // Pictures, video and sound.
  // Any other text comes last.
];

export function findViewer(artifact: ArtifactMetadata): Viewer | undefined {
  return viewers.find((viewer) => viewer.accepts(artifact));
}
