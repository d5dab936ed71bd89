import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { extensionOf, mediaTypeOf } from "@/lib/contract/classify-artifact";

type Labelled = Pick<ArtifactMetadata, "contentType" | "fileName">;

export function isSvg({ contentType, fileName }: Labelled): boolean {
  return mediaTypeOf(contentType) === "image/svg+xml" || extensionOf(fileName) === "svg";
}

/** Only what browsers can draw; a TIFF or a DWG is an `image/` too. */
export function isImage(artifact: Labelled): boolean {
  return (
    /^image\/(a?png|jpeg|gif|webp|avif|bmp|x-icon|vnd\.microsoft\.icon)$/.test(mediaTypeOf(artifact.contentType)) ||
    isSvg(artifact)
  );
}

export function isVideo({ contentType, fileName }: Labelled): boolean {
  // Browsers label TypeScript sources as MPEG transport streams.
  return mediaTypeOf(contentType).startsWith("video/") && !["ts", "mts"].includes(extensionOf(fileName));
}

export function isAudio({ contentType }: Labelled): boolean {
  return mediaTypeOf(contentType).startsWith("audio/");
}

export function isChart(artifact: Labelled & Pick<ArtifactMetadata, "producerAgentId">): boolean {
  return artifact.producerAgentId === "generate_chart" && isImage(artifact);
}
