import { hash } from "node:crypto";
import { z } from "zod";
import type { McpServerRow, McpTool } from "@/db/schema/mcp";
import { acceptingArtifactIds } from "@/lib/mcp-client/artifact-arguments";
import { artifactIdsIn, callMcpTool } from "@/lib/mcp-client/call-mcp-tool";
import { keepsResults, switchesOf } from "@/lib/mcp-client/known-servers";
import { base64Of } from "@/lib/mcp-client/normalise-result";
import { storeBlocks } from "@/lib/mcp-client/store-blocks";
import type { OutsideTool } from "./outside-tool";

const MAX_NAME_LENGTH = 64;

const input = z.record(z.string(), z.unknown());

/** Models refuse other characters and longer names. The hash keeps the altered ones apart. */
function toolName(server: McpServerRow, tool: McpTool) {
  const name = `mcp__${server.name}__${tool.name}`;
  const allowed = name.replace(/[^\w-]/g, "_");
  if (allowed === name && name.length <= MAX_NAME_LENGTH) return name;
  return `${allowed.slice(0, MAX_NAME_LENGTH - 7)}_${hash("sha256", name).slice(0, 6)}`;
}

export const mcpTool = (server: McpServerRow, tool: McpTool): OutsideTool<typeof input> => ({
  name: toolName(server, tool),
  title: `${server.name}: ${tool.title ?? tool.name}`,
  description: tool.description,
  input,
  inputJsonSchema: acceptingArtifactIds(tool.inputSchema),
  recipient: `the MCP server ${server.name}`,
  askBeforeRunning: switchesOf(server, tool.name).askBeforeRunning,
  filesOf: (args) => artifactIdsIn(args, tool),
  async run(args, context) {
    const { services, principal } = context;
    const { content, structuredContent } = await callMcpTool(services, { ...context, server, tool, args });
    for (const block of content) {
      const base64 = base64Of(block);
      if (base64 && "mimeType" in block && block.mimeType?.startsWith("image/")) {
        context.showImage?.({ bytes: Buffer.from(base64, "base64"), contentType: block.mimeType });
      }
    }
    const mayKeep = services.config.Artifacts__Enabled && principal.scopes.includes("write");
    if (mayKeep && keepsResults(services, server)) {
      return { ...(await storeBlocks(content, tool.name, context.save)), structuredContent };
    }
    const notice = mayKeep
      ? `A file was returned but not kept. To keep such files, an admin can switch on "Keep the files that it returns" for ${server.name} under Admin → MCP servers, or set Mcp__PersistImageResults=true.`
      : "A file was returned but not kept, because this caller cannot store files.";
    return { content, structuredContent, ...(content.some(base64Of) && { notice }) };
  },
});
