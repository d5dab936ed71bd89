import { z } from "zod";

export const artifactKinds = [
  "ifc",
  "exodus",
  "pdf",
  "data",
  "report",
  "mermaid",
  "file",
  "reference",
  "visualization",
  "unknown",
] as const;
export type ArtifactKind = (typeof artifactKinds)[number];

export const artifactReferenceSchema = z.object({
  id: z.uuid(),
  contentType: z.string(),
  fileName: z.string(),
  sizeBytes: z.number(),
  url: z.string().describe("Short-lived signed URL, served by the storage provider where it can."),
  publicUrl: z.string().describe("Short-lived signed URL, served by Vitrine."),
});
export type ArtifactReference = z.infer<typeof artifactReferenceSchema>;

export const artifactMetadataSchema = artifactReferenceSchema.extend({
  sha256: z.string().nullable(),
  kind: z.enum(artifactKinds),
  origin: z.enum(["uploaded", "generated", "external"]),
  description: z.string().nullable(),
  tags: z.array(z.string()),
  metadata: z.record(z.string(), z.unknown()),
  producerAgentId: z.string().nullable(),
  conversationId: z.uuid().nullable(),
  projectId: z.uuid().nullable(),
  seriesId: z.uuid(),
  version: z.number(),
  derivedFrom: z.array(z.uuid()),
  pinned: z.boolean(),
  expiresAt: z.string().nullable(),
  createdAt: z.string(),
  ownerId: z.uuid(),
  body: z.enum(["bytes", "uri", "json", "text", "none"]).describe("The body that downloads."),
  state: z
    .enum(["ready", "expired", "deleted"])
    .describe("Messages keep the cards of files that are gone; their URLs are empty."),
  linksExpireAt: z.string().describe("When `url` and `publicUrl` stop working."),
  messageId: z.uuid().nullish().describe("In a conversation's list: the first message that holds it."),
});
export type ArtifactMetadata = z.infer<typeof artifactMetadataSchema>;
