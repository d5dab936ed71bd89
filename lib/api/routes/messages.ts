import { createUIMessageStreamResponse } from "ai";
import { z } from "zod";
import { requireConversation } from "@/lib/access/conversation-access";
import type { BegunReply } from "@/lib/chat/begin-reply";
import { switchBranch } from "@/lib/chat/branches";
import { findLiveReplyId, followReply, stopReply } from "@/lib/chat/follow-reply";
import { findMessage, listMessages, presentChunks } from "@/lib/chat/list-messages";
import { textOfParts } from "@/lib/chat/message-rows";
import type { ReplyChunk } from "@/lib/chat/reply";
import { retryReply } from "@/lib/chat/retry-reply";
import { sendMessage } from "@/lib/chat/send-message";
import { artifactMetadataSchema } from "@/lib/contract/artifact";
import { messageSchema, replyChoicesSchema, sendMessageSchema } from "@/lib/contract/conversation";
import { AppError, type ErrorCode, errorStatuses } from "@/lib/errors";
import { pageQuerySchema } from "@/lib/platform/cursor";
import { idempotencyKeyOf } from "@/lib/platform/keyed-calls";
import { streamOf } from "@/lib/stream-of";
import { type RouteContext, route } from "../route";

const KEEP_ALIVE_MS = 15_000;

type Caller = Pick<RouteContext<string, "read">, "services" | "principal" | "request">;

const replyRequest = ({ services, principal, request }: Caller, conversationId: string) => ({
  services,
  principal,
  conversationId,
  idempotencyKey: idempotencyKeyOf(request),
  signal: request.signal,
});

const streamReply = ({ services, principal }: Caller, chunks: AsyncIterable<ReplyChunk>) =>
  createUIMessageStreamResponse({
    stream: streamOf(presentChunks(services, principal, chunks)),
    headers: { "Cache-Control": "no-store, no-transform" },
    keepAliveMs: KEEP_ALIVE_MS,
  });

/** The stream, or for `Accept: application/json` the finished reply. */
async function answerWith(caller: Caller, { id, follow }: BegunReply) {
  const accept = caller.request.headers.get("accept") ?? "";
  if (!accept.includes("application/json") || accept.includes("text/event-stream"))
    return streamReply(caller, follow());
  await Array.fromAsync(follow());
  const message = await findMessage(caller.services, caller.principal, id);
  if (!message) throw new AppError("not_found", "The conversation was deleted while the reply was being written.");
  if (message.error) {
    const { code, message: reason } = message.error;
    throw new AppError(code in errorStatuses ? (code as ErrorCode) : "unavailable", reason, {
      headers: code === "rate_limited" ? { "Retry-After": "60" } : {},
    });
  }
  return { id, status: message.status, text: textOfParts(message.parts), artifacts: message.artifacts };
}

const reply = {
  method: "POST",
  access: "write",
  produces: ["text/event-stream"] as string[],
  response: messageSchema
    .pick({ id: true, status: true })
    .extend({ text: z.string(), artifacts: z.array(artifactMetadataSchema) }),
} as const;

export const messageRoutes = [
  route({
    ...reply,
    path: "/api/conversations/{id}/messages",
    summary:
      "Send a message; takes `Idempotency-Key`. The reply is the AI SDK's UI message stream; with `Accept: application/json` it waits",
    body: sendMessageSchema,
    async handle(context) {
      return answerWith(context, await sendMessage(replyRequest(context, context.params.id), context.body));
    },
  }),
  route({
    ...reply,
    path: "/api/conversations/{id}/retry",
    summary: "Write the last reply again; one that did not end well keeps its tools' results",
    body: replyChoicesSchema,
    async handle(context) {
      return answerWith(context, await retryReply(replyRequest(context, context.params.id), context.body));
    },
  }),
  route({
    method: "PUT",
    path: "/api/conversations/{id}/branch",
    summary: "Switch the thread to another branch",
    access: "write",
    body: z.object({ messageId: z.uuid().describe("From a message's `branchIds`.") }),
    handle: ({ services, principal, params, body }) => switchBranch(services, principal, params.id, body.messageId),
  }),
  route({
    method: "GET",
    path: "/api/conversations/{id}/messages",
    summary: "Get the latest messages, oldest first; `nextCursor` leads to older ones",
    access: "read",
    query: z.object({
      limit: z.coerce.number().int().min(1).max(1000).default(50),
      cursor: pageQuerySchema.shape.cursor,
    }),
    response: z.object({ messages: z.array(messageSchema), nextCursor: z.string().nullable() }),
    async handle({ services, principal, params, query }) {
      await requireConversation(services.db, principal, params.id, "read");
      return listMessages(services, principal, params.id, query);
    },
  }),
  route({
    method: "GET",
    path: "/api/conversations/{id}/stream",
    summary: "Replay and follow the reply that is being written; 204 if there is none",
    access: "read",
    produces: ["text/event-stream"],
    otherStatuses: { 204: "No reply is being written" },
    async handle(context) {
      const { services, principal, params, request } = context;
      await requireConversation(services.db, principal, params.id, "read");
      const id = await findLiveReplyId(services, params.id);
      return id && streamReply(context, followReply(services, id, request.signal));
    },
  }),
  route({
    method: "POST",
    path: "/api/conversations/{id}/stop",
    summary: "Stop the reply that is being written; what it has so far is kept",
    access: "write",
    async handle({ services, principal, params }) {
      await requireConversation(services.db, principal, params.id, "write");
      await stopReply(services, params.id);
    },
  }),
];
