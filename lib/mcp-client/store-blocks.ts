import mime from "mime";
import type { Artifact } from "@/lib/artifacts/artifact";
import type { ArtifactInput } from "@/lib/artifacts/capture-artifact";
import { fileNameOfUri } from "@/lib/artifacts/uri-body";
import type { McpBlock } from "@/lib/contract/mcp";
import { isAppError } from "@/lib/errors";
import { base64Of } from "./normalise-result";

type FileBlock = Exclude<McpBlock, { type: "text" | "resource_link" }>;

function fileNameOf(block: FileBlock, fallback: string) {
  const own =
    block.type === "resource" && !block.uri.startsWith("embedded:") && (block.name ?? fileNameOfUri(block.uri));
  if (own && /\.\w+$/.test(own)) return own;
  const extension = block.mimeType === "audio/mpeg" ? "mp3" : mime.getExtension(block.mimeType);
  const base = own && !/^\d+$/.test(own) ? own : fallback;
  return extension ? `${base}.${extension}` : base;
}

/**
 * Saves a result's files. Each block then names its artifact in place of its bytes; a resource keeps its text. The tool
 * has run by now, so a file that cannot be saved is a note, and the rest of the result stands.
 */
export async function storeBlocks(
  blocks: McpBlock[],
  toolName: string,
  save: (input: ArtifactInput) => Promise<Artifact>,
) {
  const artifacts: Artifact[] = [];
  const notes = new Set<string>();

  async function store(block: FileBlock): Promise<McpBlock> {
    const { base64, blob, ...kept } = { base64: undefined, blob: undefined, text: undefined, ...block };
    const artifact = await save({
      fileName: fileNameOf(block, `${toolName.replaceAll("/", "-")}-${artifacts.length + 1}`),
      contentType: block.mimeType,
      bytes: kept.text === undefined ? Buffer.from(base64Of(block) ?? "", "base64") : Buffer.from(kept.text),
    });
    artifacts.push(artifact);
    return { ...kept, artifactId: artifact.id };
  }

  const content: McpBlock[] = [];
  for (const block of blocks) {
    try {
      content.push(block.type === "text" || block.type === "resource_link" ? block : await store(block));
    } catch (error) {
      if (!isAppError(error)) throw error;
      notes.add(`A returned file could not be kept. ${error.message}`);
      content.push(block);
    }
  }
  return { content, ...(artifacts.length > 0 && { artifacts }), ...(notes.size > 0 && { notes: [...notes] }) };
}
