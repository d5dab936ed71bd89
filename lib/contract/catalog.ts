import { z } from "zod";
import { descriptionSchema, tagsSchema } from "./artifact";

export const catalogEntrySchema = z.object({
  artifact_id: z.uuid(),
  conversation_id: z.uuid().nullable().describe("Null only for an agent that is called outside a conversation."),
  name: z.string(),
  description: z.string().nullable(),
  uri: z.string().nullable().describe("`artifact:{id}` for stored bytes."),
  mime_type: z.string(),
  json_type: z.string().nullable(),
  json_body: z.unknown(),
  text_body: z.string().nullable(),
  size_bytes: z.number(),
  producer_agent_id: z.string().nullable(),
  created_at: z.string(),
  tags: z.array(z.string()),
  metadata: z.record(z.string(), z.unknown()),
});
export type CatalogEntry = z.infer<typeof catalogEntrySchema>;

const MAX_METADATA_CHARACTERS = 65_536;

/** The server assigns the id, producer, size and time, and ignores any that are sent. */
export const newCatalogEntrySchema = z.object({
  artifact_id: z.string().max(2000).nullish().describe("Sent with no body: links that artifact into this catalog."),
  name: z.string().trim().max(1000).nullish(),
  description: descriptionSchema.nullish(),
  uri: z
    .string()
    .max(8000)
    .nullish()
    .describe("Where the file lies. `artifact:{id}` links that artifact into this catalog."),
  mime_type: z.string().max(255).nullish(),
  json_type: z.string().max(255).nullish(),
  json_body: z.unknown().optional(),
  text_body: z.string().nullish(),
  tags: tagsSchema.nullish(),
  metadata: z
    .record(z.string(), z.unknown())
    .refine(
      (value) => JSON.stringify(value).length <= MAX_METADATA_CHARACTERS,
      `is over ${MAX_METADATA_CHARACTERS} characters`,
    )
    .nullish(),
});
export type NewCatalogEntry = z.infer<typeof newCatalogEntrySchema>;
