import { readFile } from "node:fs/promises";
import path from "node:path";
import { z } from "zod";
import { peerNameSchema, peerUrlSchema } from "../contract/agent";
import { type McpOauthSettings, mcpHeadersSchema, mcpOauthSettingsSchema } from "../contract/mcp";
import { AppError } from "../errors";
import type { McpEndpoint } from "./connect";

const serverSchema = z.object({
  command: z.string().optional(),
  args: z.array(z.string()).optional(),
  env: z.record(z.string(), z.coerce.string()).optional(),
  cwd: z.string().optional(),
  url: peerUrlSchema.optional(),
  headers: mcpHeadersSchema.optional(),
  oauth: mcpOauthSettingsSchema.loose().optional(),
  persistResults: z.boolean().optional(),
  disabled: z.boolean().optional(),
});
const fileSchema = z.object({ mcpServers: z.record(peerNameSchema, serverSchema) });

export type FileServer = {
  name: string;
  endpoint: McpEndpoint;
  oauth?: McpOauthSettings;
  persistResults: boolean | undefined;
};

/** Reads the `mcpServers` form that desktop clients use. Commands run in the file's folder unless they name a `cwd`. */
export async function readServersFile(file: string | undefined): Promise<FileServer[]> {
  if (!file) return [];
  try {
    const { mcpServers } = fileSchema.parse(JSON.parse(await readFile(file, "utf8")));
    const enabled = Object.entries(mcpServers).filter(([, server]) => !server.disabled);
    return enabled.map(([name, { command, args, env, cwd = ".", url, headers, oauth, persistResults }]) => {
      if (url) return { name, persistResults, oauth, endpoint: { url, headers } };
      if (!command) throw new Error(`${name} needs a command or a url`);
      return { name, persistResults, endpoint: { command, args, env, cwd: path.resolve(path.dirname(file), cwd) } };
    });
  } catch (cause) {
    const reason = cause instanceof z.ZodError ? z.prettifyError(cause) : (cause as Error).message;
    throw new AppError("invalid_request", `Mcp__ConfigFile: ${file} cannot be used. ${reason}`, { cause });
  }
}
