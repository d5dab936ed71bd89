import { z } from "zod";
import { readingSchema } from "./reading";
import { passageSchema } from "./search";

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

const artifactReferenceSchema = z.object({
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
  reading: readingSchema,
  producerAgentId: z.string().nullable(),
  conversationId: z.uuid().nullable(),
  projectId: z.uuid().nullable(),
  inOthersProject: z.boolean().optional().describe("It lies in a project of which you are not a member."),
  seriesId: z.uuid(),
  version: z.number(),
  derivedFrom: z.array(z.uuid()),
  pinned: z.boolean(),
  expiresAt: z.string().nullable(),
  createdAt: z.string(),
  ownerId: z.uuid(),
  deletedAt: z.string().nullish().describe("In the bin since."),
  body: z.enum(["bytes", "uri", "json", "text", "none"]).describe("The body that downloads."),
  state: z
    .enum(["ready", "expired", "deleted"])
    .describe("Messages keep the cards of files that are gone; their URLs are empty."),
  linksExpireAt: z.string().describe("When `url` and `publicUrl` stop working."),
  messageId: z.uuid().nullish().describe("In a conversation's list: the first message that holds it."),
  passage: passageSchema.optional().describe("In a search: the passage that matches best."),
});
export type ArtifactMetadata = z.infer<typeof artifactMetadataSchema>;

export const descriptionSchema = z.string().max(4000);
export const tagsSchema = z.array(z.string().trim().min(1).max(100)).max(50);

export const artifactFilterSchema = z.object({
  q: z
    .string()
    .trim()
    .max(200)
    .optional()
    .describe("Searches names, tags, descriptions and the text inside documents."),
  name: z.string().max(200).optional().describe("A part of the file's name, in any letter case."),
  kind: z.enum(artifactKinds).optional(),
  origin: artifactMetadataSchema.shape.origin.optional(),
  tag: z.string().max(100).optional(),
  contentType: z.string().max(255).optional().describe("A type or its beginning, such as `image/`."),
  conversationId: z.uuid().optional(),
  projectId: z.uuid().optional(),
  pinned: z.stringbool().optional(),
  newestOnly: z.stringbool().optional().describe("Lists each document once, as its newest version."),
  expiresWithinDays: z.coerce.number().positive().max(36_500).optional(),
  deleted: z.stringbool().optional().describe("Lists the bin."),
  order: z.enum(["newest", "expiry"]).optional().describe("`expiry` lists only files that expire, soonest first."),
  limit: z.coerce.number().int().min(1).max(1000).default(50),
  cursor: z.string().max(400).optional(),
});
export type ArtifactFilter = z.infer<typeof artifactFilterSchema>;

export const artifactChangesSchema = z.object({
  pinned: z.boolean().optional(),
  expiresAt: z.iso.datetime({ offset: true }).nullable().optional().describe("Null means never."),
  fileName: z.string().trim().min(1).max(1000).optional(),
  description: descriptionSchema.nullable().optional(),
  tags: tagsSchema.optional(),
  reading: readingSchema.optional().describe("Replaces the choices of how the file is read."),
  projectId: z.uuid().nullable().optional(),
});
export type ArtifactChanges = z.infer<typeof artifactChangesSchema>;
