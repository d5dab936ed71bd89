import { hash } from "node:crypto";
import { z } from "zod";
import type { McpServerRow, McpSignInRow, McpTool } from "@/db/schema/mcp";
import type { McpBlock } from "@/lib/contract/mcp";
import { acceptingArtifactIds } from "@/lib/mcp-client/artifact-arguments";
import { artifactIdsIn, callMcpTool } from "@/lib/mcp-client/call-mcp-tool";
import { keepsResults, switchesOf } from "@/lib/mcp-client/known-servers";
import { base64Of } from "@/lib/mcp-client/normalise-result";
import { storeBlocks } from "@/lib/mcp-client/store-blocks";
import { fitForModels } from "@/lib/views/image/model-image";
import type { ToolContext } from "../define-tool";
import type { OutsideTool } from "./outside-tool";

const MAX_NAME_LENGTH = 64;
const MAX_SHOWN_PICTURES = 10;
/** How long a returned file stays, unless it is pinned, when the server is not set to keep its results. */
const PASSING_FILE_DAYS = 7;

const input = z.record(z.string(), z.unknown());

/** Models refuse other characters and longer names. The hash keeps the altered ones apart. */
function toolName(server: McpServerRow, tool: McpTool) {
  const name = `mcp__${server.name}__${tool.name}`;
  const allowed = name.replace(/[^\w-]/g, "_");
  if (allowed === name && name.length <= MAX_NAME_LENGTH) return name;
  return `${allowed.slice(0, MAX_NAME_LENGTH - 7)}_${hash("sha256", name).slice(0, 6)}`;
}

function textBlocksOf({ content }: Record<string, unknown>) {
  const texts = ((content ?? []) as McpBlock[]).flatMap((block) => (block.type === "text" ? block.text : []));
  return texts.map((text) => (/^\s*(\{|\[\s*[{["\d])/.test(text) ? `~~~~json\n${text}\n~~~~` : text)).join("\n\n");
}

/** One that cannot be read is left out: a model would refuse the whole request for it. */
async function showPictures(content: McpBlock[], { services, signal, showImage }: ToolContext) {
  if (!showImage) return;
  const pictures = content.flatMap(
    (block) => (block.type !== "text" && block.mimeType?.startsWith("image/") && base64Of(block)) || [],
  );
  for (const base64 of pictures.slice(0, MAX_SHOWN_PICTURES)) {
    await fitForModels(services, { bytes: Buffer.from(base64, "base64") }, signal).then(showImage, () => {});
  }
}

export const mcpTool = (server: McpServerRow, tool: McpTool, signIn?: McpSignInRow): OutsideTool<typeof input> => ({
  name: toolName(server, tool),
  title: `${server.name}: ${tool.title ?? tool.name}`,
  description: tool.description,
  input,
  inputJsonSchema: acceptingArtifactIds(tool.inputSchema),
  recipient: `the MCP server ${server.name}`,
  askBeforeRunning: switchesOf(server, tool.name).askBeforeRunning,
  filesOf: (args) => artifactIdsIn(args, tool),
  replyText: textBlocksOf,
  async run(args, context) {
    const { services, principal, caller, idempotencyKey } = context;
    const mayKeep = services.config.Artifacts__Enabled && principal.scopes.includes("write");
    const persists = keepsResults(services, server);
    // A program gets the bytes in its answer. A chat, an approved call and a repeat by key have only what is stored.
    const isDirect = caller === "api" || caller === "mcp";
    const stores = mayKeep && (persists || !isDirect || idempotencyKey !== undefined);
    const call = { ...context, server, signIn, tool, args, followsLinks: stores && (persists || !isDirect) };
    const { content, structuredContent } = await callMcpTool(services, call);
    await showPictures(content, context);
    if (!stores) {
      const notes = ["A file was returned but not kept, because this caller cannot store files."];
      return { content, structuredContent, ...(!isDirect && content.some(base64Of) && { notes }) };
    }
    const keepDays = persists ? undefined : PASSING_FILE_DAYS;
    const stored = await storeBlocks(content, tool.name, (file) => context.save({ ...file, keepDays }));
    return { ...stored, ...(isDirect && !persists && { content }), structuredContent };
  },
});
