import { Readable } from "node:stream";
import { FastResponse } from "srvx/node";
import { z } from "zod";
import { requireRendition, serveRendition } from "@/lib/artifacts/renditions";
import { deliveryFilterSchema, deliverySchema, sentToSchema } from "@/lib/contract/connection";
import { receiveNotification, requireWhatsAppConnection } from "@/lib/delivery/channels/whatsapp/webhook";
import { listDeliveries, listSentTo, readDelivery } from "@/lib/delivery/ledger";
import { ledgerCsv } from "@/lib/delivery/ledger-csv";
import type { FitSummary } from "@/lib/delivery/pipeline/fit-file";
import { AppError } from "@/lib/errors";
import { viewRoute } from "@/lib/views/view-route";
import { readBody } from "../read-request";
import { route } from "../route";
import { mountView } from "./views";

/** Meta's own limit. */
const MAX_NOTIFICATION_BYTES = 3 * 2 ** 20;

export const deliveryRoutes = [
  route({
    method: "GET",
    path: "/api/deliveries",
    summary: "Read the ledger: what you sent, and what went through connections that you own or approve for",
    access: "read",
    query: deliveryFilterSchema,
    response: z.object({ deliveries: z.array(deliverySchema), nextCursor: z.string().nullable() }),
    handle: ({ services, principal, query }) => listDeliveries(services, principal, query),
  }),
  route({
    method: "GET",
    path: "/api/deliveries.csv",
    summary: "Export the ledger",
    access: "read",
    query: deliveryFilterSchema.omit({ limit: true, cursor: true }),
    produces: ["text/csv"],
    handle: async ({ services, principal, query }) =>
      new FastResponse(Readable.from(await ledgerCsv(services, principal, query)) as unknown as ReadableStream, {
        headers: {
          "Content-Type": "text/csv; charset=utf-8",
          "Content-Disposition": 'attachment; filename="deliveries.csv"',
        },
      }),
  }),
  route({
    method: "GET",
    path: "/api/deliveries/{id}",
    summary: "Read one entry of the ledger",
    access: "read",
    response: deliverySchema,
    handle: ({ services, principal, params }) => readDelivery(services, principal, params.id),
  }),
  route({
    method: "GET",
    path: "/api/artifacts/{id}/deliveries",
    summary: "List where an artifact was sent",
    access: "read",
    response: z.object({ deliveries: z.array(sentToSchema) }),
    handle: async ({ services, principal, params }) => ({
      deliveries: await listSentTo(services, principal, params.id),
    }),
  }),
  mountView(
    viewRoute({
      name: "fitted",
      summary: "A picture as it was converted for a delivery",
      query: z.object({ copy: z.string().regex(/^fitted-[\w-]+$/) }),
      produces: ["image/jpeg", "image/png"],
      async handle({ services, request, artifact, query }) {
        const rendition = await requireRendition<FitSummary>(services, artifact, query.copy);
        return serveRendition(services, request, rendition, rendition.summary.contentType);
      },
    }),
  ),
  route({
    method: "GET",
    path: "/api/connections/{id}/webhook",
    summary: "Answer Meta's check of a WhatsApp webhook",
    access: "public",
    query: z.object({ "hub.verify_token": z.string(), "hub.challenge": z.string().regex(/^[\w-]{1,200}$/) }),
    produces: ["text/plain"],
    async handle({ services, params, query }) {
      const { id } = await requireWhatsAppConnection(services, params.id);
      if (query["hub.verify_token"] !== id) throw new AppError("forbidden", "The verify token is the connection's id.");
      return new Response(query["hub.challenge"]);
    },
  }),
  route({
    method: "POST",
    path: "/api/connections/{id}/webhook",
    summary: "Take WhatsApp's receipts, signed in X-Hub-Signature-256",
    access: "public",
    consumes: ["application/json"],
    response: z.object({}),
    async handle({ services, request, params }) {
      const body = await readBody(request, MAX_NOTIFICATION_BYTES);
      const signature = request.headers.get("x-hub-signature-256");
      await receiveNotification(services, { connectionId: params.id, body, signature });
      return {};
    },
  }),
];
