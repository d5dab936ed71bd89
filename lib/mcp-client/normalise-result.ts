import type { CallToolResult, ContentBlock, ReadResourceResult } from "@modelcontextprotocol/client";
import type { McpBlock } from "../contract/mcp";
import { AppError } from "../errors";
import { extractBase64, type TakeFile } from "./extract-base64";

const MAX_BLOCKS = 200;
const MAX_FOLLOWED_LINKS = 20;

export type NormalisedResult = { content: McpBlock[]; structuredContent?: unknown };

type ResourceContents = ReadResourceResult["contents"][number];

/**
 * Flattens a result into our blocks, and moves files that were hidden in its text or JSON into blocks of their own.
 * With `readResource`, links are followed; one that cannot be read stays a link.
 */
export async function normaliseResult(
  result: CallToolResult,
  readResource?: (uri: string) => Promise<ReadResourceResult>,
): Promise<NormalisedResult> {
  const blocks: McpBlock[] = [];
  let followed = 0;
  for (const block of result.content ?? []) {
    const isFollowed = block.type === "resource_link" && followed++ < MAX_FOLLOWED_LINKS;
    const read = isFollowed ? await readResource?.(block.uri).catch(() => undefined) : undefined;
    if (isFollowed && read?.contents.length)
      blocks.push(...read.contents.map((item) => fromResource(item, block.name)));
    else blocks.push(fromWire(block));
  }

  const found: McpBlock[] = [];
  const known = new Set(blocks.map(base64Of));
  const take: TakeFile = ({ mimeType, base64 }) => {
    if (!known.has(base64)) found.push(fileBlock(mimeType, base64, `embedded:file-${found.length + 1}`));
    known.add(base64);
    return `[${mimeType}, ${Buffer.byteLength(base64, "base64")} bytes, returned as a file]`;
  };
  const content = blocks.map((block) =>
    block.type === "text" ? { ...block, text: String(extractBase64(block.text, take)) } : block,
  );
  const structuredContent = extractBase64(result.structuredContent, take);

  if (content.length + found.length > MAX_BLOCKS) {
    throw new AppError("limit_exceeded", `The tool returned more than ${MAX_BLOCKS} blocks. Ask it for less.`);
  }
  return { content: [...content, ...found], structuredContent };
}

export function base64Of(block: McpBlock): string | undefined {
  if (block.type === "resource") return block.blob;
  return block.type === "image" || block.type === "audio" ? block.base64 : undefined;
}

function fromWire(block: ContentBlock): McpBlock {
  switch (block.type) {
    case "text":
      return { type: "text", text: block.text };
    case "image":
    case "audio":
      return { type: block.type, mimeType: block.mimeType, base64: block.data };
    case "resource":
      return fromResource(block.resource);
    case "resource_link":
      return { type: "resource_link", uri: block.uri, name: block.name, mimeType: block.mimeType };
  }
}

function fromResource(resource: ResourceContents, name?: string): McpBlock {
  const { uri, mimeType } = resource;
  if ("text" in resource)
    return { type: "resource", uri, name, mimeType: mimeType ?? "text/plain", text: resource.text };
  return { type: "resource", uri, name, mimeType: mimeType ?? "application/octet-stream", blob: resource.blob };
}

function fileBlock(mimeType: string, base64: string, uri: string): McpBlock {
  const [type] = mimeType.split("/");
  return type === "image" || type === "audio"
    ? { type, mimeType, base64 }
    : { type: "resource", uri, mimeType, blob: base64 };
}
