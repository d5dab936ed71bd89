import { z } from "zod";

/** It becomes part of a tool's name, which models limit to these characters. `__` separates the parts. */
export const peerNameSchema = z
  .string()
  .trim()
  .max(40)
  .regex(/^(?!.*__)[a-z0-9]([\w-]*[a-z0-9])?$/i, "must be letters and digits, with - or single _ between them");

export const peerUrlSchema = z
  .url({ protocol: /^https?$/ })
  .max(2000)
  .refine((url) => !URL.parse(url)?.username && !URL.parse(url)?.password, "must not hold a user name or password");

/** What the last contact with an agent or MCP server showed. */
export const healthSchema = z.object({ ok: z.boolean(), message: z.string().nullable(), checkedAt: z.string() });
export type Health = z.infer<typeof healthSchema>;

const agentCardSummarySchema = z.object({
  name: z.string(),
  description: z.string(),
  version: z.string(),
  protocolVersion: z.string(),
  streaming: z.boolean(),
  skills: z.array(z.object({ name: z.string(), description: z.string(), examples: z.array(z.string()) })),
});
export type AgentCardSummary = z.infer<typeof agentCardSummarySchema>;

/**
 * What is needed to go on where a call left off: in the same context, and in the same task if it is waiting.
 * `delivered` has a fingerprint of each artifact that the waiting task has returned.
 */
export type TaskThread = { taskId?: string; contextId?: string; delivered?: Record<string, string> };

/** What another process needs to follow a running task. `partIds` has the artifact that each returned part became. */
export type TaskCheckpoint = { thread: TaskThread; partIds: Record<string, string>; refusals: string[] };

export const taskNoticeSchema = z.object({
  id: z.uuid(),
  conversationId: z.uuid(),
  conversationTitle: z.string().nullable(),
  agentName: z.string(),
  outcome: z.enum(["completed", "input-required", "failed"]),
});
export type TaskNotice = z.infer<typeof taskNoticeSchema>;

const uriPrefixSchema = z
  .string()
  .trim()
  .max(2000)
  .regex(/^(file:\/\/\/|(deeplynx|s3|gs|az):\/\/)/, "must start with file:///, deeplynx://, s3://, gs:// or az://");

export const agentSettingsSchema = z.object({
  name: peerNameSchema,
  url: peerUrlSchema,
  token: z
    .string()
    .trim()
    .max(8000)
    .regex(/^[ -~]*$/, "must be plain ASCII")
    .optional()
    .describe("Never shown again. Left out of a change, it is kept; empty, it is removed."),
  allowedUriPrefixes: z.array(uriPrefixSchema).max(100).optional(),
  timeoutSeconds: z.number().int().min(1).max(86_400).optional().describe("The longest silence. Default: 600."),
  enabled: z.boolean().optional(),
});
export type AgentSettings = z.infer<typeof agentSettingsSchema>;

export const adminAgentSchema = z.object({
  id: z.uuid(),
  name: z.string(),
  url: z.string(),
  hasToken: z.boolean(),
  allowedUriPrefixes: z.array(z.string()),
  timeoutSeconds: z.number(),
  enabled: z.boolean(),
  card: agentCardSummarySchema.nullable(),
  health: healthSchema,
});
export type AdminAgent = z.infer<typeof adminAgentSchema>;
