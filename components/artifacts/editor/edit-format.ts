import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { formatOf } from "@/lib/contract/format-of";

const OWN_FORMATS = ["markdown", "mermaid", "json", "html", "svg"] as const;

/** `text` is code and whatever else looks the same in the editor as in its viewer. */
export type EditFormat = (typeof OWN_FORMATS)[number] | "text";

/** Nothing for a file that cannot be edited by hand. */
export function editFormatOf(artifact: ArtifactMetadata): EditFormat | undefined {
  const format = formatOf(artifact);
  if (!format?.isText || artifact.kind === "reference" || artifact.body === "none") return undefined;
  return OWN_FORMATS.find((name) => name === format.name) ?? "text";
}
