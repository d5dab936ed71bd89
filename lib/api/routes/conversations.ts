import { z } from "zod";
import { requireConversation } from "@/lib/access/conversation-access";
import {
  createConversation,
  listConversations,
  presentConversation,
  updateConversation,
} from "@/lib/chat/conversations";
import { deleteConversation } from "@/lib/chat/delete-conversation";
import { conversationSchema } from "@/lib/contract/conversation";
import { isAppError } from "@/lib/errors";
import { pageQuerySchema } from "@/lib/platform/cursor";
import { route } from "../route";

const title = z.string().trim().min(1).max(200);

export const conversationRoutes = [
  route({
    method: "POST",
    path: "/api/conversations",
    summary: "Begin a conversation",
    access: "write",
    body: z.object({
      title: title.nullish(),
      kind: conversationSchema.shape.kind.default("chat"),
      projectId: z.uuid().nullish(),
    }),
    response: conversationSchema,
    status: 201,
    handle: async ({ services, principal, body }) =>
      presentConversation(services.db, principal, await createConversation(services, principal, body)),
  }),
  route({
    method: "GET",
    path: "/api/conversations",
    summary: "List conversations, the most recently active first",
    access: "read",
    query: z.object({
      q: z.string().trim().max(200).optional().describe("Searches titles and messages."),
      projectId: z.uuid().optional(),
      pinned: z.stringbool().optional(),
      archived: z.stringbool().optional().describe("Default: false, except with `q` or `projectId`, which list both."),
      limit: z.coerce.number().int().min(1).max(200).default(50),
      cursor: pageQuerySchema.shape.cursor,
    }),
    response: z.object({ conversations: z.array(conversationSchema), nextCursor: z.string().nullable() }),
    handle: ({ services, principal, query }) => listConversations(services, principal, query),
  }),
  route({
    method: "GET",
    path: "/api/conversations/{id}",
    summary: "Get a conversation",
    access: "read",
    response: conversationSchema.extend({ canWrite: z.boolean() }),
    async handle({ services: { db }, principal, params }) {
      const conversation = await requireConversation(db, principal, params.id, "read");
      const canWrite = await requireConversation(db, principal, params.id, "write").then(
        () => true,
        (error) => (isAppError(error, "forbidden") ? false : Promise.reject(error)),
      );
      return { ...(await presentConversation(db, principal, conversation)), canWrite };
    },
  }),
  route({
    method: "PATCH",
    path: "/api/conversations/{id}",
    summary: "Rename a conversation, move it into or out of a project, or pin or archive it for yourself",
    access: "write",
    body: z
      .object({
        title: title.optional(),
        projectId: z.uuid().nullish(),
        pinned: z.boolean().optional(),
        archived: z.boolean().optional(),
      })
      .refine(({ pinned, archived }) => !(pinned && archived), "A conversation cannot be both pinned and archived."),
    response: conversationSchema,
    async handle({ services, principal, params, body }) {
      return presentConversation(
        services.db,
        principal,
        await updateConversation(services, principal, params.id, body),
      );
    },
  }),
  route({
    method: "DELETE",
    path: "/api/conversations/{id}",
    summary: "Delete a conversation, and move the files that only it used to the bin",
    access: "write",
    handle: ({ services, principal, params }) => deleteConversation(services, principal, params.id),
  }),
];
