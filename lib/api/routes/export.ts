import { FastResponse } from "srvx/node";
import { z } from "zod";
import { requireConversation } from "@/lib/access/conversation-access";
import { fileHeaders } from "@/lib/artifacts/blobs/serve-bytes";
import { exportConversation } from "@/lib/chat/export/export-conversation";
import { saveMessage } from "@/lib/chat/export/save-message";
import { artifactMetadataSchema } from "@/lib/contract/artifact";
import { outputName } from "@/lib/tools/deliverables/output-name";
import { presentResult } from "@/lib/tools/tool-output";
import { jsonResponse } from "../respond";
import { route } from "../route";

export const exportRoutes = [
  route({
    method: "POST",
    path: "/api/conversations/{id}/messages/{messageId}/document",
    summary: "Save a reply as a PDF or DOCX",
    access: "tools",
    body: z.object({ format: z.enum(["pdf", "docx"]).default("pdf"), paper: z.enum(["a4", "letter"]).default("a4") }),
    response: z.object({ artifacts: z.array(artifactMetadataSchema), warning: z.string().optional() }),
    status: 201,
    async handle({ services, principal, request, params, body }) {
      const call = { services, principal, signal: request.signal, caller: "person" } as const;
      const result = await saveMessage(call, { conversationId: params.id, messageId: params.messageId, ...body });
      return jsonResponse(await presentResult(services, principal, result), 201);
    },
  }),
  route({
    method: "GET",
    path: "/api/conversations/{id}/export",
    summary: "Download a conversation and its files as a ZIP",
    access: "read",
    produces: ["application/zip"],
    async handle({ services, principal, request, params }) {
      const conversation = await requireConversation(services.db, principal, params.id, "read");
      const fileName = outputName(conversation.title ?? "conversation", "zip");
      const zip = request.method === "HEAD" ? null : await exportConversation(services, principal, conversation);
      const headers = fileHeaders({ fileName, contentType: "application/zip" });
      return new FastResponse(zip as ReadableStream | null, { headers });
    },
  }),
];
