import { and, eq } from "drizzle-orm";
import { type ConversationRow, type MessageRow, messages } from "@/db/schema/conversations";
import { requireConversation } from "@/lib/access/conversation-access";
import { findVisibleArtifacts } from "@/lib/artifacts/access";
import { stateOf } from "@/lib/artifacts/artifact";
import { artifactIdIn } from "@/lib/artifacts/links/link-text";
import { hasFormat, isRasterImage } from "@/lib/contract/format-of";
import { AppError, isAppError } from "@/lib/errors";
import { documentLimits } from "@/lib/formats/document/limits";
import type { ToolCall } from "@/lib/tools/define-tool";
import { generateDocument } from "@/lib/tools/generate-document";
import { runTool } from "@/lib/tools/run-tool";
import { escapeMarkdown, markdownOf } from "./message-text";

type Call = Omit<ToolCall, "conversation">;

const ARTIFACT_IMAGE = /!\[([^[\]]*)\]\(((?:artifact:|[^\s()]*\/api\/artifacts\/)[^\s()]*)[^()]*\)/g;
const LEADING_HEADING = /^\s*#{1,2} +(.{1,200})(?:\n|$)/;

/** The reply as the chat shows it: with the pictures that it made, and with a caption where a picture has gone. */
async function bodyOf({ services, principal }: Call, message: MessageRow) {
  const text = markdownOf(message);
  const shownIds = [...text.matchAll(ARTIFACT_IMAGE)].flatMap(([, , source = ""]) => artifactIdIn(source) ?? []);
  const pictures = (await findVisibleArtifacts(services, principal, [...shownIds, ...message.artifactIds])).filter(
    (artifact) =>
      stateOf(artifact, services.now()) === "ready" && (isRasterImage(artifact) || hasFormat(artifact, "svg")),
  );
  return [
    text.replace(ARTIFACT_IMAGE, (image, caption, source) =>
      pictures.some(({ id }) => id === artifactIdIn(source)) ? image : caption,
    ),
    ...pictures
      .filter(({ id }) => !shownIds.includes(id))
      .map(({ id, description }) => `![${escapeMarkdown(description ?? "")}](artifact:${id})`),
  ].join("\n\n");
}

function withTitle(body: string, conversation: ConversationRow) {
  const heading = LEADING_HEADING.exec(body);
  const own = heading?.[1]?.replace(/\*\*|`/g, "").trim();
  if (heading && own) return { title: own, body: body.slice(heading[0].length) };
  return { title: (conversation.title || "Reply").slice(0, documentLimits.titleCharacters), body };
}

/** Makes a document of a reply. It joins the conversation's files or, for one who can only read there, their own. */
export async function saveMessage(
  call: Call,
  { conversationId, messageId, ...options }: { conversationId: string; messageId: string; format: "pdf" | "docx" },
) {
  const { db } = call.services;
  const conversation = await requireConversation(db, call.principal, conversationId, "read");
  const [message] = await db
    .select()
    .from(messages)
    .where(
      and(eq(messages.id, messageId), eq(messages.conversationId, conversationId), eq(messages.role, "assistant")),
    );
  if (!message) throw new AppError("not_found", "There is no such reply in this conversation.");
  if (message.status === "streaming") throw new AppError("conflict", "Wait until the reply has finished.");

  const writable = await requireConversation(db, call.principal, conversationId, "write").catch((error) =>
    isAppError(error, "forbidden") ? undefined : Promise.reject(error),
  );
  const input = { ...withTitle(await bodyOf(call, message), conversation), ...options, markdown: true, math: true };
  return runTool(generateDocument, input, { ...call, conversation: writable });
}
