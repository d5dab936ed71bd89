import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { mediaTypeOf } from "@/lib/contract/classify-artifact";
import { hasTextName, languageOf } from "@/lib/contract/code-languages";
import { isJson, isMarkdown } from "@/lib/contract/document-types";

const TEXT_TYPE = /^text\/|^application\/(x-)?(.*\+)?(xml|yaml|toml|sql|javascript|sh|ndjson)$/;

export function showsAsText(artifact: ArtifactMetadata): boolean {
  return (
    artifact.body === "text" || hasTextName(artifact.fileName) || TEXT_TYPE.test(mediaTypeOf(artifact.contentType))
  );
}

export function showsAsJson(artifact: ArtifactMetadata): boolean {
  return artifact.body === "json" || isJson(artifact);
}

/** Every inline text is of the kind `report`, but a script is still code. */
export function showsAsMarkdown(artifact: ArtifactMetadata): boolean {
  return (
    isMarkdown(artifact) || (artifact.kind === "report" && showsAsText(artifact) && !languageOf(artifact.fileName))
  );
}
