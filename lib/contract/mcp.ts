import { z } from "zod";
import { healthSchema, peerNameSchema, peerUrlSchema } from "./agent";

export const mcpHeadersSchema = z.record(
  z.string().regex(/^[\w-]{1,100}$/, "must be a header name"),
  z
    .string()
    .max(8000)
    .regex(/^[ -~]*$/, "must be plain ASCII"),
);

export const mcpOauthSettingsSchema = z.strictObject({
  clientId: z.string().trim().max(2000).optional().describe("For a server that does not register clients by itself."),
  clientSecret: z.string().trim().max(8000).optional(),
  scope: z.string().trim().max(2000).optional().describe("Default: what the server asks for."),
});
export type McpOauthSettings = z.infer<typeof mcpOauthSettingsSchema>;

export const mcpSignInSchema = z.object({
  serverId: z.uuid(),
  name: z.string(),
  host: z.string(),
  status: z.enum(["signed-out", "signed-in", "ended"]),
  toolCount: z.number(),
  problem: z.string().nullable().describe("Why its tools could not be listed."),
});
export type McpSignIn = z.infer<typeof mcpSignInSchema>;

export const mcpSignInAnswerSchema = z.object({
  state: z.string().max(200),
  code: z.string().max(8000).optional(),
  iss: z.string().max(2000).optional(),
  error: z.string().max(200).optional(),
});
export type McpSignInAnswer = z.infer<typeof mcpSignInAnswerSchema>;

// Strict, so that a `command` is refused rather than ignored: stdio servers come only from the configuration file.
export const mcpServerSettingsSchema = z.strictObject({
  name: peerNameSchema,
  url: peerUrlSchema,
  headers: mcpHeadersSchema.optional().describe("Never shown again. Left out of a change, they are kept."),
  oauth: mcpOauthSettingsSchema
    .nullish()
    .describe("Never shown again. Left out of a change, it is kept; null removes it."),
  persistResults: z.boolean().optional().describe("Stores returned files. Default: Mcp__PersistImageResults."),
});
export type McpServerSettings = z.infer<typeof mcpServerSettingsSchema>;

export const mcpToolSwitchesSchema = z.object({ enabled: z.boolean(), askBeforeRunning: z.boolean() });
export type McpToolSwitches = z.infer<typeof mcpToolSwitchesSchema>;

export const adminMcpServerSchema = z.object({
  id: z.uuid(),
  name: z.string(),
  url: z.string().nullable().describe("Null for a stdio server."),
  source: z.enum(["admin", "file"]).describe("A server from the configuration file is changed there."),
  headerNames: z.array(z.string()),
  needsSignIn: z.boolean().describe("Each person signs in to it with OAuth."),
  hasOauthClient: z.boolean(),
  persistResults: z.boolean(),
  health: healthSchema,
  tools: z.array(
    mcpToolSwitchesSchema.extend({
      name: z.string(),
      description: z.string(),
      problem: z.string().optional().describe("Why models are not given it."),
    }),
  ),
});
export type AdminMcpServer = z.infer<typeof adminMcpServerSchema>;

/** A stored block has `artifactId` and `url` in place of its bytes. */
type Stored = { artifactId?: string; url?: string };

export type McpBlock =
  | { type: "text"; text: string }
  | ({ type: "image" | "audio"; mimeType: string; base64?: string } & Stored)
  | ({ type: "resource"; uri: string; name?: string; mimeType: string; blob?: string; text?: string } & Stored)
  | { type: "resource_link"; uri: string; name: string; mimeType?: string };
