import { text as readAll } from "node:stream/consumers";
import type { FilePart, TextPart } from "ai";
import { type Artifact, stateOf } from "@/lib/artifacts/artifact";
import { replaceLinksWithIds } from "@/lib/artifacts/links/link-text";
import { localPathOf, openArtifact } from "@/lib/artifacts/open-artifact";
import { formatOf, hasFormat, isRasterImage } from "@/lib/contract/format-of";
import { describeError } from "@/lib/errors";
import { decodeText, isBinary, LOST } from "@/lib/formats/text/text-chunks";
import { encodingNotes } from "@/lib/views/encoding";
import { modelImageOf } from "@/lib/views/image/model-image";
import { viewOf } from "@/lib/views/views";
import type { Reply } from "../reply";
import { documentContent } from "./document-content";
import { estimateTokens } from "./estimate-tokens";
import { tableContent } from "./table-content";

export const CONTENT_TAG = "file_content";
const MAX_TEXT_BYTES = 32_768;
export const MAX_IMAGES = 10;
const IMAGE_TOKENS = 1600;

export type ModelImage = { bytes: Uint8Array; contentType: string };

/** What is left for attachments' contents. The newest message spends it first. With tools, the model can read the rest. */
export type Allowance = { tokens: number; images: number; hasTools: boolean };

export const imagePart = ({ bytes, contentType }: ModelImage): FilePart => ({
  type: "file",
  mediaType: contentType,
  data: { type: "data", data: bytes },
});

const isStored = ({ body }: Artifact) => body !== "none" && body !== "uri";

const mayBeSmallText = (artifact: Artifact) =>
  isStored(artifact) &&
  artifact.sizeBytes <= MAX_TEXT_BYTES &&
  !/^(audio|video)\/|zip|openxml/.test(artifact.contentType);

async function smallTextOf(
  { services, signal }: Reply,
  artifact: Artifact,
): Promise<{ notes: string[]; text?: string }> {
  const recipeOf = viewOf(artifact)?.textRecipe;
  if (recipeOf && isStored(artifact)) return documentContent(services, artifact, recipeOf);
  const advice = formatOf(artifact)?.advice;
  const unread = { notes: advice ? [advice] : [] };
  if (!mayBeSmallText(artifact)) return unread;
  const text = await readAll(decodeText(await (await openArtifact(services, artifact)).open(), artifact));
  if (isBinary(text)) return unread;
  return { text, notes: text.includes(LOST) ? await encodingNotes(services, artifact, signal) : [] };
}

async function contentOf(reply: Reply, artifact: Artifact, allowance: Allowance): Promise<(TextPart | FilePart)[]> {
  const { services, signal } = reply;
  if (isRasterImage(artifact)) {
    if (allowance.images <= 0 || allowance.tokens < IMAGE_TOKENS) return [];
    allowance.images--;
    allowance.tokens -= IMAGE_TOKENS;
    const picture = imagePart(await modelImageOf(services, artifact, signal));
    if (!hasFormat(artifact, "tiff")) return [picture];
    const { frames } = await services.workers.run("describeImage", { path: await localPathOf(services, artifact) });
    const text = `[Note: This is page 1 of ${frames}. inspect_artifact reads them all.]`;
    return frames > 1 ? [picture, { type: "text", text }] : [picture];
  }
  const isTable = formatOf(artifact)?.view === "table" && isStored(artifact);
  const [{ notes, text }, table] = await Promise.all([
    smallTextOf(reply, artifact),
    isTable ? tableContent(services, artifact) : undefined,
  ]);
  const lines = [...notes, ...(table?.notes ?? [])].map((note) => `[Note: ${note}]`);
  function add(tag: string, content: string | undefined) {
    const tokens = estimateTokens(content ?? "");
    if (content === undefined || tokens > allowance.tokens) return false;
    allowance.tokens -= tokens;
    lines.push(`<${tag} id="${artifact.id}">\n${replaceLinksWithIds(content)}\n</${tag}>`);
    return true;
  }
  if (!add(CONTENT_TAG, text)) {
    add("file_outline", table?.outline || undefined);
    // Left to themselves, small models make up what a file says. They copy a remark in brackets.
    lines.push(`Its content is not shown here.${allowance.hasTools ? " Call a tool with its id to read it." : ""}`);
  }
  return [{ type: "text", text: lines.join("\n") }];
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
    return [label(), ...(await contentOf(reply, artifact, allowance))];
  } catch (error) {
    return [label(`. It cannot be read: ${describeError(error).message}`)];
  }
}
