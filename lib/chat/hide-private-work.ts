import { isToolUIPart } from "ai";
import type { MessageRow } from "@/db/schema/conversations";
import { findVisibleIds } from "@/lib/artifacts/links/as-seen-by";
import { artifactIdIn } from "@/lib/artifacts/links/link-text";
import type { Principal } from "@/lib/auth/principal";
import type { MessageParts } from "@/lib/contract/conversation";
import type { Services } from "@/lib/platform/services";
import { fileIdsOf, type StoredOutput, withOnlyFiles } from "@/lib/tools/tool-output";
import type { ReplyChunk } from "./reply";

// A tool runs with the rights of whoever asked, and the others who read a project's conversation may have fewer. So a
// call that read a file is shown only to those who may read that file, and so are the model's thoughts after it.

const WITHHELD = "A step is not shown, because it used a file that you cannot open.";
/** Calls of these that were stored without their sources name them in the input. */
const READING_TOOLS = ["tool-inspect_artifact", "tool-query_data", "tool-run_python"];

type Part = MessageParts[number];
type Row = Pick<MessageRow, "parts" | "artifactIds" | "error">;

export const outputOf = (part: Part) => (isToolUIPart(part) ? (part.output as StoredOutput | undefined) : undefined);

function filesNamedIn(input: unknown) {
  const { artifactId, artifactIds, sources } = Object(input);
  const references = [artifactId, artifactIds, sources].flat().map((named) => named?.artifactId ?? named);
  return references.flatMap((reference) => artifactIdIn(String(reference)) ?? []);
}

/** The files that a reply's calls read, by call. */
export function sourcesOfCalls(parts: MessageParts) {
  const sources = new Map<string, string[]>();
  const add = (callId: string, ids: string[]) => sources.set(callId, [...(sources.get(callId) ?? []), ...ids]);
  for (const part of parts) {
    if (part.type === "data-sources") add(part.data.toolCallId, part.data.artifactIds);
    if (isToolUIPart(part) && part.output && READING_TOOLS.includes(part.type))
      add(part.toolCallId, filesNamedIn(part.input));
  }
  return sources;
}

function withOnlyVisible<Message extends Row>(row: Message, visible: Set<string>): Message {
  const sources = sourcesOfCalls(row.parts);
  const isHidden = (id: string) => !visible.has(id);
  const isWithheld = (callId: string) => sources.get(callId)?.some(isHidden);
  let { error } = row;
  let hidesThoughts = false;
  // A slash command words its result, and fails with its error, in the step of its call.
  let hidesText = false;
  const parts = row.parts.flatMap((part): Part | Part[] => {
    if (part.type === "step-start") hidesText = false;
    if (part.type === "text" && hidesText) return [];
    if (part.type === "reasoning" && hidesThoughts) return [];
    if (part.type === "data-progress" && isWithheld(part.data.toolCallId)) return [];
    if (!isToolUIPart(part)) return part;
    if (isWithheld(part.toolCallId)) {
      [hidesThoughts, hidesText] = [true, true];
      if (error && error.message === part.errorText) error = { ...error, message: WITHHELD };
      return error?.message === WITHHELD ? [] : { type: "data-notice", data: { message: WITHHELD } };
    }
    const output = outputOf(part);
    hidesThoughts ||= fileIdsOf(output).some(isHidden);
    return output ? ({ ...part, output: withOnlyFiles(output, visible) } as Part) : part;
  });
  return { ...row, parts, error, artifactIds: row.artifactIds.filter((id) => visible.has(id)) };
}

/** Stored messages without whatever comes from files that this reader may not see. */
export async function hidePrivateWork<Message extends Row>({ db }: Services, reader: Principal, rows: Message[]) {
  const ids = rows.flatMap(({ parts, artifactIds }) => [
    ...artifactIds,
    ...parts.map(outputOf).flatMap(fileIdsOf),
    ...[...sourcesOfCalls(parts).values()].flat(),
  ]);
  const visible = await findVisibleIds(db, reader.userId, ids);
  return rows.map((row) => withOnlyVisible(row, visible));
}

/** The same for clients, who are not told a call's sources. */
export async function messagesFor<Message extends Row>(services: Services, reader: Principal, rows: Message[]) {
  const seen = await hidePrivateWork(services, reader, rows);
  return seen.map((row) => ({ ...row, parts: row.parts.filter(({ type }) => type !== "data-sources") }));
}

/** The same for a reply as it streams. A new call's input has been sent by the time that it reads a file. */
export async function* chunksFor(
  { db }: Services,
  { userId }: Principal,
  chunks: AsyncIterable<ReplyChunk>,
): AsyncGenerator<ReplyChunk> {
  const withheld = new Set<string>();
  const errors = new Set<string>();
  let hidesThoughts = false;
  async function visibleAmong(ids: string[]) {
    const visible = await findVisibleIds(db, userId, ids);
    const isWhole = ids.every((id) => visible.has(id));
    hidesThoughts ||= !isWhole;
    return { visible, isWhole };
  }
  for await (const chunk of chunks) {
    if (chunk.type === "data-sources") {
      if (!(await visibleAmong(chunk.data.artifactIds)).isWhole) withheld.add(chunk.data.toolCallId);
    } else if ("toolCallId" in chunk && chunk.type.startsWith("tool-output-") && withheld.has(chunk.toolCallId)) {
      if ("errorText" in chunk) errors.add(chunk.errorText);
      yield { type: "tool-output-error", toolCallId: chunk.toolCallId, errorText: WITHHELD };
    } else if (chunk.type === "tool-input-available" && withheld.has(chunk.toolCallId)) {
      yield { ...chunk, input: {} };
    } else if (chunk.type === "tool-output-available") {
      const output = chunk.output as StoredOutput;
      yield { ...chunk, output: withOnlyFiles(output, (await visibleAmong(fileIdsOf(output))).visible) };
    } else if (chunk.type === "error" && errors.has(chunk.errorText)) {
      yield { ...chunk, errorText: WITHHELD };
    } else if (
      chunk.type === "finish" &&
      chunk.messageMetadata?.error &&
      errors.has(chunk.messageMetadata.error.message)
    ) {
      const error = { ...chunk.messageMetadata.error, message: WITHHELD };
      yield { ...chunk, messageMetadata: { ...chunk.messageMetadata, error } };
    } else {
      const callId = chunk.type === "data-progress" ? chunk.data.toolCallId : chunk.type === "text-delta" && chunk.id;
      if (!(callId && withheld.has(callId)) && !(hidesThoughts && chunk.type === "reasoning-delta")) yield chunk;
    }
  }
}
