import { text as readAll } from "node:stream/consumers";
import type { FilePart, TextPart } from "ai";
import { type Artifact, stateOf } from "@/lib/artifacts/artifact";
import { replaceLinksWithIds } from "@/lib/artifacts/links/link-text";
import { openArtifact } from "@/lib/artifacts/open-artifact";
import { isRasterImage } from "@/lib/contract/format-of";
import { describeError } from "@/lib/errors";
import { decodeText, isBinary, LOST } from "@/lib/formats/text/text-chunks";
import { encodingNotes } from "@/lib/views/encoding";
import { modelImageOf } from "@/lib/views/image/model-image";
import type { Reply } from "../reply";
import { estimateTokens } from "./estimate-tokens";

const MAX_TEXT_BYTES = 32_768;
export const MAX_IMAGES = 10;
const IMAGE_TOKENS = 1600;

export type ModelImage = { bytes: Uint8Array; contentType: string };

/** What is left for attachments' contents. The newest message spends it first. */
export type Allowance = { tokens: number; images: number };

export const imagePart = ({ bytes, contentType }: ModelImage): FilePart => ({
  type: "file",
  mediaType: contentType,
  data: { type: "data", data: bytes },
});

const mayBeSmallText = ({ body, sizeBytes, kind, contentType }: Artifact) =>
  body !== "none" &&
  body !== "uri" &&
  sizeBytes <= MAX_TEXT_BYTES &&
  kind !== "pdf" &&
  !/^(audio|video)\/|zip|openxml/.test(contentType);

async function contentOf(
  { services, signal }: Reply,
  artifact: Artifact,
  allowance: Allowance,
): Promise<TextPart | FilePart | undefined> {
  if (isRasterImage(artifact)) {
    if (allowance.images <= 0 || allowance.tokens < IMAGE_TOKENS) return undefined;
    allowance.images--;
    allowance.tokens -= IMAGE_TOKENS;
    return imagePart(await modelImageOf(services, artifact, signal));
  }
  if (!mayBeSmallText(artifact)) return undefined;
  const text = await readAll(decodeText(await (await openArtifact(services, artifact)).open(), artifact));
  const tokens = estimateTokens(text);
  if (isBinary(text) || tokens > allowance.tokens) return undefined;
  allowance.tokens -= tokens;
  const notes = text.includes(LOST) ? await encodingNotes(services, artifact, signal) : [];
  const content = `<file_content id="${artifact.id}">\n${replaceLinksWithIds(text)}\n</file_content>`;
  return { type: "text", text: [...notes.map((note) => `[Note: ${note}]`), content].join("\n") };
}

/** A line naming the attachment, then its text or picture if that is small enough. */
export async function attachmentParts(
  reply: Reply,
  artifact: Artifact,
  allowance: Allowance,
): Promise<(TextPart | FilePart)[]> {
  const label = (note = ""): TextPart => ({
    type: "text",
    text: `[Attached: ${JSON.stringify(artifact.fileName)}, id ${artifact.id}${note}]`,
  });
  const state = stateOf(artifact, reply.services.now());
  if (state !== "ready") return [label(`, since ${state}`)];
  try {
    const content = await contentOf(reply, artifact, allowance);
    return content ? [label(), content] : [label()];
  } catch (error) {
    return [label(`. It cannot be read: ${describeError(error).message}`)];
  }
}
