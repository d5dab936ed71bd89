import type { Artifact, Part } from "@a2a-js/sdk";

type ReturnedBody =
  | { type: "json"; json: unknown }
  | { type: "text"; text: string }
  | { type: "bytes"; bytes: Buffer }
  | { type: "uri"; uri: string };

/** One thing that an agent returned, in our own words: nothing of A2A goes further than this. */
export type ReturnedPart = {
  /** Equal for a later part that replaces this one. */
  key: string;
  name: string | undefined;
  description: string | undefined;
  mimeType: string | undefined;
  jsonType: string | undefined;
  tags: string[];
  metadata: Record<string, unknown>;
  body: ReturnedBody;
};

const asText = (value: unknown) => (typeof value === "string" && value ? value : undefined);

export function toReturnedParts(artifact: Artifact, parts: Part[]): ReturnedPart[] {
  return parts.flatMap((part, index) => {
    const body = bodyOf(part);
    if (!body) return [];
    const { tags, json_type, jsonType, mime_type, mimeType, ...metadata } = { ...artifact.metadata, ...part.metadata };
    return {
      key: `${artifact.artifactId}/${index}`,
      name: asText(part.filename) ?? asText(artifact.name),
      description: asText(artifact.description),
      mimeType: asText(part.mediaType) ?? asText(mime_type) ?? asText(mimeType),
      jsonType: asText(json_type) ?? asText(jsonType),
      tags: [...new Set([artifact.metadata?.tags, tags].flat().flatMap((tag) => asText(tag) ?? []))],
      metadata,
      body,
    };
  });
}

function bodyOf({ content }: Part): ReturnedBody | undefined {
  switch (content?.$case) {
    case "data":
      return { type: "json", json: content.value ?? null };
    case "text":
      return { type: "text", text: content.value };
    case "raw":
      return { type: "bytes", bytes: content.value };
    case "url":
      return { type: "uri", uri: content.value };
  }
}
