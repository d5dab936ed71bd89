import { createHmac, timingSafeEqual } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { and, arrayContains, eq, isNotNull, or } from "drizzle-orm";
import { z } from "zod";
import { actions } from "@/db/schema/actions";
import { connections, deliveries } from "@/db/schema/delivery";
import type { DeliveryResult } from "@/lib/contract/connection";
import { parseJson } from "@/lib/delivery/calls/call-service";
import { quoting } from "@/lib/delivery/calls/service-error";
import { readSettings } from "@/lib/delivery/connections/channel-account";
import { recordExternalId } from "@/lib/delivery/ledger";
import { AppError } from "@/lib/errors";
import { parseInput } from "@/lib/parse-input";
import type { Services } from "@/lib/platform/services";
import { whatsAppSettings } from "./channel";
import { whatsAppMeanings } from "./client";
import { recordIncoming, recordWindowRefusal } from "./window";

const MAX_WAITS = 25;

const timestamp = z.coerce.number().min(0).max(1e10).optional();
const phone = z.string().transform((number) => `+${number.replace(/\D/g, "")}`);
const failureSchema = z.object({
  code: z.number(),
  title: z.string().optional(),
  error_data: z.object({ details: z.string().optional() }).optional(),
});
const statusSchema = z.object({
  id: z.string(),
  status: z.string(),
  timestamp,
  recipient_id: phone.optional(),
  biz_opaque_callback_data: z.uuid().optional().catch(undefined),
  errors: z.array(failureSchema).default([]),
});
const changeSchema = z.object({
  metadata: z.object({ phone_number_id: z.string().optional() }).optional(),
  statuses: z.array(statusSchema).default([]),
  messages: z.array(z.object({ from: phone.optional(), timestamp })).default([]),
});
const notificationSchema = z.object({
  entry: z.array(z.object({ changes: z.array(z.object({ value: changeSchema })).default([]) })),
});
type Status = z.infer<typeof statusSchema>;

const momentOf = ({ now }: Services, seconds?: number) => (seconds ? new Date(seconds * 1000) : now());

export async function requireWhatsAppConnection({ db }: Services, id: string) {
  const [connection] = await db.select().from(connections).where(eq(connections.id, id));
  if (connection?.service !== "whatsapp_business") throw new AppError("not_found", "There is no such connection.");
  return connection;
}

function requireSignature(appSecret: string | undefined, body: Uint8Array, signature: string | null) {
  const expected = appSecret && createHmac("sha256", appSecret).update(body).digest();
  const given = /^sha256=([0-9a-f]{64})$/i.exec(signature ?? "")?.[1];
  if (!expected || !given || !timingSafeEqual(expected, Buffer.from(given, "hex"))) {
    throw new AppError("unauthenticated", "The signature does not fit. Save the app's secret in the connection.");
  }
}

function explainFailure([failure]: Status["errors"]) {
  const meaning = failure && whatsAppMeanings[failure.code];
  const words = failure && `${failure.error_data?.details ?? failure.title ?? "Failed"} (${failure.code})`;
  const message = quoting(meaning?.explanation ?? "WhatsApp could not deliver the message.", "Meta", words);
  return { code: meaning?.code ?? "provider_failed", message };
}

/**
 * Receipts come in any order, and more than once. One for a message whose reply was lost settles its outcome.
 * Gives false when no finished delivery has this message.
 */
function recordReceipt(services: Services, connectionId: string, status: Status) {
  const reference = status.biz_opaque_callback_data;
  const isThisMessage = or(
    and(eq(deliveries.externalId, status.id), isNotNull(actions.result)),
    reference ? and(eq(deliveries.actionId, reference), eq(actions.status, "unknown")) : undefined,
  );
  return services.db.transaction(async (tx) => {
    const [found] = await tx
      .select({ id: actions.id, result: actions.result, recipients: deliveries.recipients })
      .from(deliveries)
      .innerJoin(actions, eq(actions.id, deliveries.actionId))
      .where(and(eq(deliveries.connectionId, connectionId), isThisMessage))
      .for("update");
    if (!found) return false;
    if (!found.result) await recordExternalId(tx, found.id, status.id);
    const result: DeliveryResult = found.result ?? { externalId: status.id };
    const receipts = { [status.status]: momentOf(services, status.timestamp).toISOString(), ...result.receipts };
    const hasArrived = Boolean(receipts.delivered ?? receipts.read);
    const failure = status.status === "failed" && !hasArrived ? explainFailure(status.errors) : undefined;
    await tx
      .update(actions)
      .set({
        result: { ...result, receipts },
        ...((hasArrived || !found.result) && { status: "sent", error: null }),
        ...(failure && { status: "failed", error: failure }),
        updatedAt: services.now(),
      })
      .where(eq(actions.id, found.id));
    if (failure?.code === "window_closed") {
      for (const to of found.recipients) await recordWindowRefusal(tx, connectionId, to, services.now());
    }
    return true;
  });
}

async function isBeingSent({ db }: Services, connectionId: string, recipient: string | undefined) {
  const toThem = recipient ? arrayContains(deliveries.recipients, [recipient]) : undefined;
  const running = await db
    .select({ id: actions.id })
    .from(deliveries)
    .innerJoin(actions, and(eq(actions.id, deliveries.actionId), eq(actions.status, "running")))
    .where(and(eq(deliveries.connectionId, connectionId), isNotNull(actions.effect), toThem))
    .limit(1);
  return running.length > 0;
}

/** A receipt can overtake the reply that tells the message's id, so it waits for what is on its way to that number. */
async function applyStatus(services: Services, connectionId: string, status: Status) {
  if (!["sent", "delivered", "read", "failed"].includes(status.status)) return;
  for (let waits = 0; waits < MAX_WAITS; waits++) {
    const mayBeEarly = await isBeingSent(services, connectionId, status.recipient_id);
    if ((await recordReceipt(services, connectionId, status)) || !mayBeEarly) return;
    await setTimeout(200);
  }
  throw new AppError("unavailable", "The message is still being recorded. Send the notification again.");
}

export async function receiveNotification(
  services: Services,
  { connectionId, body, signature }: { connectionId: string; body: Buffer; signature: string | null },
) {
  const connection = await requireWhatsAppConnection(services, connectionId);
  const { appSecret, phoneNumberId } = whatsAppSettings.parse(readSettings(services, connection));
  requireSignature(appSecret, body, signature);

  const { entry } = parseInput(notificationSchema, parseJson(body.toString()), "The notification");
  for (const { value } of entry.flatMap(({ changes }) => changes)) {
    // One app's webhook hears of all its numbers.
    if ((value.metadata?.phone_number_id ?? phoneNumberId) !== phoneNumberId) continue;
    for (const { from, timestamp } of value.messages) {
      if (from) await recordIncoming(services.db, connectionId, from, momentOf(services, timestamp));
    }
    for (const status of value.statuses) await applyStatus(services, connectionId, status);
  }
}
