import type { ArtifactMetadata } from "@/lib/contract/artifact";

/** Going by its labels; what reads it must still expect other bytes. */
export const isPlainText = ({ body, kind, contentType }: ArtifactMetadata) =>
  body === "text" ||
  body === "json" ||
  kind === "mermaid" ||
  /^text\/|[/+](json|xml|javascript|yaml|toml|sql|x-sh)$/.test(contentType);
