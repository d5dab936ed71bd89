import { z } from "zod";
import { serveActionFile } from "@/lib/actions/action-file";
import { approveAction, rejectAction } from "@/lib/actions/decide-action";
import { listActions, requireAction } from "@/lib/actions/find-actions";
import { presentAction, presentActions } from "@/lib/actions/present-action";
import { actionFilterSchema, actionSchema, approvalSchema } from "@/lib/contract/action";
import { actionKinds } from "@/lib/tools/action-kinds";
import { route } from "../route";

export const actionRoutes = [
  route({
    method: "GET",
    path: "/api/actions",
    summary: "List the actions that you asked for or may approve, newest first",
    access: "signed-in",
    query: actionFilterSchema,
    response: z.object({ actions: z.array(actionSchema), nextCursor: z.string().nullable() }),
    async handle({ services, principal, query }) {
      const { page, nextCursor } = await listActions(services, principal, query);
      return { actions: await presentActions(services, principal, page), nextCursor };
    },
  }),
  route({
    method: "GET",
    path: "/api/actions/{id}",
    summary: "Read an action: what it does, how far it is, and how it ended",
    access: "signed-in",
    response: actionSchema,
    handle: async ({ services, principal, params }) =>
      presentAction(services, principal, await requireAction(services, principal, params.id)),
  }),
  route({
    method: "POST",
    path: "/api/actions/{id}/approve",
    summary: "Approve an action, with corrections to its texts. Answers once it is queued",
    access: "approve",
    body: approvalSchema.prefault({}),
    response: actionSchema,
    async handle({ services, principal, params, body }) {
      const approved = await approveAction(services, principal, { ...body, id: params.id, kinds: actionKinds });
      return presentAction(services, principal, approved);
    },
  }),
  route({
    method: "POST",
    path: "/api/actions/{id}/reject",
    summary: "Reject an action, or withdraw or cancel your own",
    access: "signed-in",
    response: actionSchema,
    handle: async ({ services, principal, params }) =>
      presentAction(services, principal, await rejectAction(services, principal, params.id)),
  }),
  route({
    method: "GET",
    path: "/api/actions/{id}/files/{index}",
    summary: "Download a file of an action, as it goes out",
    access: "signed-in",
    produces: ["*/*"],
    async handle({ services, principal, request, params }) {
      const action = await requireAction(services, principal, params.id);
      return serveActionFile(services, principal, { request, action, index: Number(params.index) });
    },
  }),
];
