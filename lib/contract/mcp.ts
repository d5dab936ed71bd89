import { z } from "zod";
import { healthSchema, peerNameSchema, peerUrlSchema } from "./agent";

export const mcpHeadersSchema = z.record(
  z.string().regex(/^[\w-]{1,100}$/, "must be a header name"),
  z
    .string()
    .max(8000)
    .regex(/^[ -~]*$/, "must be plain ASCII"),
);

// Strict, so that a `command` is refused rather than ignored: stdio servers come only from the configuration file.
export const mcpServerSettingsSchema = z.strictObject({
  name: peerNameSchema,
  url: peerUrlSchema,
  headers: mcpHeadersSchema.optional().describe("Never shown again. Left out of a change, they are kept."),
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
  persistResults: z.boolean(),
  health: healthSchema,
  tools: z.array(mcpToolSwitchesSchema.extend({ name: z.string(), description: z.string() })),
});
export type AdminMcpServer = z.infer<typeof adminMcpServerSchema>;

/** A stored block has `artifactId` and `url` in place of its bytes. */
type Stored = { artifactId?: string; url?: string };

export type McpBlock =
  | { type: "text"; text: string }
  | ({ type: "image" | "audio"; mimeType: string; base64?: string } & Stored)
  | ({ type: "resource"; uri: string; name?: string; mimeType: string; blob?: string; text?: string } & Stored)
  | { type: "resource_link"; uri: string; name: string; mimeType?: string };
