import { z } from "zod";
import { artifactMetadataSchema } from "./artifact";
import type { QueryResult } from "./table";

export const conversationShareSchema = z.object({
  conversationId: z.uuid(),
  title: z.string().nullable(),
  url: z.string().describe("The public page."),
  sharedAt: z.string().describe("The page shows the conversation as it was then."),
  sharedBy: z.string().describe("An email address."),
  messageCount: z.number(),
});
export type ConversationShare = z.infer<typeof conversationShareSchema>;

export const shareStateSchema = z.object({
  share: conversationShareSchema.nullable(),
  isCurrent: z.boolean().describe("The link shows the thread as it is now."),
  fileNames: z.array(z.string()).describe("The files that the link shows or, without one, that a new link would."),
  addedFileNames: z.array(z.string()).describe("The files that updating the link would add."),
});
export type ShareState = z.infer<typeof shareStateSchema>;

const sharedPartSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({
    type: z.literal("tool"),
    name: z.string(),
    table: z.custom<QueryResult>().optional().describe("What a query gave, if it read only files that the page shows."),
  }),
]);
export type SharedPart = z.infer<typeof sharedPartSchema>;

export const sharedConversationSchema = z.object({
  title: z.string().nullable(),
  sharedAt: z.string(),
  messages: z.array(
    z.object({
      role: z.enum(["user", "assistant"]),
      parts: z.array(sharedPartSchema),
      artifacts: z.array(artifactMetadataSchema),
    }),
  ),
});
export type SharedConversation = z.infer<typeof sharedConversationSchema>;
