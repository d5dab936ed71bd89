import { isUtf8 } from "node:buffer";
import { requireArtifact } from "@/lib/artifacts/access";
import type { Artifact } from "@/lib/artifacts/artifact";
import { listArtifacts } from "@/lib/artifacts/catalog/list-artifacts";
import { openArtifact, readArtifact } from "@/lib/artifacts/open-artifact";
import { type Principal, requireScope } from "@/lib/auth/principal";
import { artifactFilterSchema } from "@/lib/contract/artifact";
import type { McpBlock } from "@/lib/contract/mcp";
import { parseInput } from "@/lib/parse-input";
import type { Services } from "@/lib/platform/services";

const PAGE_SIZE = 100;
const MAX_RESOURCE_BYTES = 32 * 2 ** 20;
/** A tool's result goes into a model's context. */
const MAX_RESULT_BYTES = { text: 100_000, image: 3_000_000, other: 48_000 };

export const resourceTemplate = {
  uriTemplate: "artifact:{id}",
  name: "artifact",
  description: "A file in Vitrine, by its id.",
};

export const asResource = ({ id, fileName, contentType, sizeBytes, description }: Artifact) => ({
  uri: `artifact:${id}`,
  name: fileName,
  mimeType: contentType,
  size: sizeBytes,
  description: description ?? undefined,
});

export async function listResources(services: Services, principal: Principal, cursor: string | undefined) {
  requireScope(principal, "read");
  const filter = parseInput(artifactFilterSchema, { cursor, limit: PAGE_SIZE }, "The cursor");
  const { artifacts, nextCursor } = await listArtifacts(services, principal, filter);
  return {
    resources: artifacts.filter(({ body }) => body !== "none").map(asResource),
    nextCursor: nextCursor ?? undefined,
  };
}

function contentsOf({ id, contentType: mimeType }: Artifact, bytes: Buffer) {
  const isText = mimeType !== "application/pdf" && isUtf8(bytes) && !bytes.includes(0);
  const body = isText ? { text: bytes.toString() } : { blob: bytes.toString("base64") };
  return { uri: `artifact:${id}`, mimeType, ...body };
}

export async function readResource(services: Services, principal: Principal, uri: string) {
  const artifact = await requireArtifact(services, principal, uri, "read");
  return { contents: [contentsOf(artifact, await readArtifact(services, artifact, { maxBytes: MAX_RESOURCE_BYTES }))] };
}

/** A file as blocks of a tool's result, or a notice if it is too large for that. */
export async function readContents(
  services: Services,
  artifact: Artifact,
): Promise<{ content?: McpBlock[]; notice?: string }> {
  if (artifact.body === "none") return { notice: "This is a citation, with no file." };
  const tooLarge = { notice: "It is too large to return here. Use inspect_artifact, or download `publicUrl`." };
  const { contentType: mimeType } = artifact;
  const isImage = /^image\/(png|jpeg|gif|webp)$/.test(mimeType);
  const maxBytes = isImage ? MAX_RESULT_BYTES.image : MAX_RESULT_BYTES.text;
  if ((await openArtifact(services, artifact)).sizeBytes > maxBytes) return tooLarge;

  const bytes = await readArtifact(services, artifact, { maxBytes });
  if (isImage) return { content: [{ type: "image", mimeType, base64: bytes.toString("base64") }] };
  const contents = contentsOf(artifact, bytes);
  if (contents.text !== undefined) return { content: [{ type: "text", text: contents.text }] };
  return bytes.length > MAX_RESULT_BYTES.other ? tooLarge : { content: [{ type: "resource", ...contents }] };
}
