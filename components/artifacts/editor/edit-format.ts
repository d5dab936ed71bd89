import { isSvg } from "@/components/viewers/media-types";
import { findViewer } from "@/components/viewers/viewers";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { isWorkbook } from "@/lib/contract/document-types";

const OWN_FORMATS = ["markdown", "mermaid", "json", "html"] as const;

/** `text` is code and whatever else looks the same in the editor as in its viewer. */
export type EditFormat = (typeof OWN_FORMATS)[number] | "svg" | "text";

/** Nothing for a file that cannot be edited by hand. */
export function editFormatOf(artifact: ArtifactMetadata): EditFormat | undefined {
  const viewer = findViewer(artifact)?.name;
  if (viewer === "code" || (viewer === "table" && !isWorkbook(artifact))) return "text";
  if (viewer === "image" && isSvg(artifact)) return "svg";
  return OWN_FORMATS.find((format) => format === viewer);
}
