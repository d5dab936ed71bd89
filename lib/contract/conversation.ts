import type { UIMessage } from "ai";
import { z } from "zod";
import { timeZoneSchema } from "./account";
import { artifactMetadataSchema } from "./artifact";
import { reasoningEfforts } from "./reasoning-effort";

export const conversationSchema = z.object({
  id: z.uuid(),
  title: z.string().nullable(),
  kind: z.enum(["chat", "session"]),
  ownerId: z.uuid(),
  projectId: z.uuid().nullable(),
  isYoursAlone: z.boolean().describe("You began it, and no other member of its project has written in it."),
  pinned: z.boolean().describe("By you, like `archived`."),
  archived: z.boolean(),
  createdAt: z.string(),
  updatedAt: z.string(),
});
export type Conversation = z.infer<typeof conversationSchema>;

const replyUsageSchema = z.object({
  model: z.string().describe("The label of the model that wrote the reply."),
  inputTokens: z.number().describe("Over all calls of the model, like the next two."),
  cachedTokens: z.number().describe("The input tokens that came from the provider's cache."),
  outputTokens: z.number(),
  contextTokens: z.number().describe("How much of the window the last call filled."),
  windowTokens: z.number(),
});
export type ReplyUsage = z.infer<typeof replyUsageSchema>;

/** The data parts of a reply. Transient ones are streamed, but are not among the stored message's parts. */
export type ChatData = {
  /** Transient. */
  title: { title: string };
  /** Transient: a file that the reply made. */
  artifact: { id: string };
  /** A line of a running tool's trail. */
  progress: { toolCallId: string; message: string };
  /** Files that a call has read, which decide who is shown it. Clients do not get this part. */
  sources: { toolCallId: string; artifactIds: string[] };
  /** Transient: why nothing is being written. It holds until the next chunk. */
  waiting: { message: string };
  /** Transient: the reply's usage so far. */
  usage: ReplyUsage;
  /** Something that the model was not given. */
  notice: { message: string };
  /** From this reply on, the model gets `text` in place of the messages up to `throughPosition`. */
  summary: { text: string; throughPosition: number };
};

/**
 * A reply stream's `start` chunk names the message that it answers and, unless that is a command, the model that was
 * chosen. Its `finish` chunk says how it ended.
 */
export type ReplyMetadata = { userMessageId?: string; model?: { id?: string } } & Partial<
  Pick<Message, "status" | "error">
>;

/**
 * Every tool call is a `tool-{name}` part. When clients read one, its `output.artifacts` is ArtifactMetadata with
 * fresh links; a failed call has the state `output-error` and an `errorText` meant for the user.
 */
export type MessageParts = UIMessage<unknown, ChatData>["parts"];

const messageStatuses = ["streaming", "complete", "stopped", "failed", "interrupted"] as const;

export const messageSchema = z.object({
  id: z.uuid(),
  role: z.enum(["user", "assistant"]),
  author: z.string().optional().describe("Who wrote a user message, if it was not you."),
  parts: z.custom<MessageParts>().describe("As in the AI SDK's UIMessage."),
  artifacts: z.array(artifactMetadataSchema),
  status: z.enum(messageStatuses),
  error: z.object({ code: z.string(), message: z.string() }).nullable(),
  usage: replyUsageSchema.nullish().describe("Of a reply that a model wrote."),
  branchIds: z
    .array(z.uuid())
    .optional()
    .describe("Where an edit or a retry made branches: the first message of each, this one included, oldest first."),
  createdAt: z.string(),
});
export type Message = z.infer<typeof messageSchema>;

export const MAX_MESSAGE_CHARACTERS = 200_000;

export const replyChoicesSchema = z.object({
  modelId: z.string().max(200).optional().describe("From GET /api/models. Default: the default chat model."),
  reasoningEffort: z.enum(reasoningEfforts).optional().describe("For a model with `hasReasoningEffort`."),
  timeZone: timeZoneSchema.optional().catch(undefined).describe("Told to the model, unless the account has its own."),
});
export type ReplyChoices = z.infer<typeof replyChoicesSchema>;

export const sendMessageSchema = z.object({
  text: z.string().max(MAX_MESSAGE_CHARACTERS).default(""),
  artifactIds: z.array(z.string().max(2000)).max(100).default([]),
  uploadedIds: z
    .array(z.uuid())
    .max(100)
    .optional()
    .describe("Those of `artifactIds` that were uploaded for this message. They go when the conversation is deleted."),
  ...replyChoicesSchema.shape,
  replaces: z.uuid().optional().describe("Edits this user message: it and all after it become another branch."),
  tool: z
    .object({ name: z.string().max(200), input: z.record(z.string(), z.unknown()) })
    .optional()
    .describe("A slash command: runs this tool instead of asking a model."),
});
export type SendMessage = z.input<typeof sendMessageSchema>;
