import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/server";
import { presentArtifacts } from "@/lib/artifacts/links/links";
import type { Principal } from "@/lib/auth/principal";
import type { McpBlock } from "@/lib/contract/mcp";
import type { Services } from "@/lib/platform/services";
import type { ToolResult } from "@/lib/tools/define-tool";
import { asResource } from "./resources";

/** A block that was stored is given as a link with the result's other artifacts. */
function toWire(block: McpBlock): ContentBlock[] {
  if (block.type === "text" || block.type === "resource_link") return [block];
  const { mimeType } = block;
  if (block.type !== "resource") return block.base64 ? [{ type: block.type, mimeType, data: block.base64 }] : [];
  const { uri, text, blob } = block;
  if (text !== undefined) return [{ type: "resource", resource: { uri, mimeType, text } }];
  return blob ? [{ type: "resource", resource: { uri, mimeType, blob } }] : [];
}

/** A tool's result as JSON, then its own blocks, then a link to each file that it made. */
export async function toWireResult(
  services: Services,
  principal: Principal,
  { content, artifacts, ...fields }: ToolResult,
  { images, madeFiles }: { images: McpBlock[]; madeFiles: boolean },
): Promise<CallToolResult> {
  const presented = artifacts && (await presentArtifacts(services, principal, artifacts));
  const structuredContent = {
    ...fields,
    ...(!Array.isArray(content) && { content }),
    artifacts: presented?.map(
      ({ id, fileName, contentType, sizeBytes, sha256, kind, description, tags, createdAt, url, publicUrl }) => ({
        id,
        fileName,
        contentType,
        sizeBytes,
        sha256,
        kind,
        description,
        tags,
        createdAt,
        url,
        publicUrl,
      }),
    ),
  };
  const links = madeFiles ? (artifacts ?? []).map(asResource) : [];
  return {
    structuredContent,
    content: [
      { type: "text", text: JSON.stringify(structuredContent) },
      ...(Array.isArray(content) ? content : images).flatMap(toWire),
      ...links.map((link) => ({ type: "resource_link" as const, ...link })),
    ],
  };
}
