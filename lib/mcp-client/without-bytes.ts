import type { McpBlock } from "@/lib/contract/mcp";

function blockWithoutBytes(block: McpBlock) {
  const { base64, blob, ...rest } = block as McpBlock & { base64?: string; blob?: string };
  const encoded = base64 ?? blob;
  return encoded === undefined ? block : { ...rest, sizeBytes: Buffer.byteLength(encoded, "base64") };
}

/** A tool's result as it may be stored or prompted: an MCP block keeps its type and size, and loses its base64. */
export function withoutBytes<Result extends Record<string, unknown>>(result: Result): Result {
  return Array.isArray(result.content) ? { ...result, content: result.content.map(blockWithoutBytes) } : result;
}
