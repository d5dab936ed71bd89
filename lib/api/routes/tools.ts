import { z } from "zod";
import { requireConversation } from "@/lib/access/conversation-access";
import { runRecordedTool } from "@/lib/chat/run-recorded-tool";
import { artifactMetadataSchema } from "@/lib/contract/artifact";
import { chartSchema } from "@/lib/contract/chart";
import type { ToolForm } from "@/lib/contract/tool-form";
import { idempotencyKeyOf } from "@/lib/platform/keyed-calls";
import { inputJsonSchemaOf } from "@/lib/tools/input-json-schema";
import { listTools, requireTool } from "@/lib/tools/list-tools";
import { runKeyed } from "@/lib/tools/run-keyed";
import { previewTool, runTool } from "@/lib/tools/run-tool";
import { presentResult } from "@/lib/tools/tool-output";
import { jsonResponse } from "../respond";
import { route } from "../route";

const anyObject = z.record(z.string(), z.unknown());

export const toolRoutes = [
  route({
    method: "GET",
    path: "/api/tools",
    summary: "List the tools that you can use",
    access: "signed-in",
    response: z.object({
      tools: z.array(
        z.object({
          name: z.string(),
          title: z.string(),
          description: z.string(),
          inputSchema: anyObject,
          form: anyObject.optional().describe("How the app's slash command words and orders the fields.") as z.ZodType<
            ToolForm | undefined
          >,
          hasPreview: z.boolean(),
        }),
      ),
    }),
    async handle({ services, principal }) {
      const tools = await listTools(services, principal);
      return {
        tools: tools.map((tool) => ({
          name: tool.name,
          title: tool.title,
          description: tool.description,
          inputSchema: inputJsonSchemaOf(tool),
          form: tool.form,
          hasPreview: Boolean(tool.preview),
        })),
      };
    },
  }),
  route({
    method: "POST",
    path: "/api/tools/{name}",
    summary:
      "Run a tool. It answers 202 with `action` when it awaits approval or runs as a job, and takes `Idempotency-Key`",
    access: "tools",
    query: z.object({
      conversationId: z.uuid().optional().describe("What the tool makes joins this catalog, and a session's thread."),
    }),
    otherStatuses: { 202: "The `action` awaits approval or runs as a job" },
    body: anyObject,
    response: z.looseObject({
      artifacts: z.array(artifactMetadataSchema).optional(),
      action: z.object({ id: z.uuid(), status: z.string() }).optional(),
    }),
    async handle({ services, principal, request, params, query, body }) {
      const tool = await requireTool(services, principal, params.name);
      const conversation = query.conversationId
        ? await requireConversation(services.db, principal, query.conversationId, tool.readOnly ? "read" : "write")
        : undefined;
      const idempotencyKey = idempotencyKeyOf(request);
      const caller = principal.apiKeyId ? "api" : "person";
      const call = { services, principal, conversation, caller, idempotencyKey, signal: request.signal } as const;
      // Whoever only reads must not write to the thread.
      const result = await runKeyed(tool, body, call, () =>
        conversation?.kind === "session" && !tool.readOnly
          ? runRecordedTool(tool, body, { ...call, conversation })
          : runTool(tool, body, call),
      );
      return jsonResponse(await presentResult(services, principal, result), result.action ? 202 : 200);
    },
  }),
  route({
    method: "POST",
    path: "/api/tools/{name}/preview",
    summary: "Get the chart that a tool with `hasPreview` would make, without saving it",
    access: "tools",
    query: z.object({ conversationId: z.uuid().optional().describe("The chart takes the colour of its project.") }),
    body: anyObject,
    response: z.object({ chart: chartSchema, notes: z.array(z.string()) }),
    async handle({ services, principal, request, params, query, body }) {
      const tool = await requireTool(services, principal, params.name);
      const conversation = query.conversationId
        ? await requireConversation(services.db, principal, query.conversationId, "read")
        : undefined;
      return previewTool(tool, body, { services, principal, conversation, caller: "person", signal: request.signal });
    },
  }),
];
