import { and, arrayContains, desc, eq, gte, ilike, inArray, lte, type SQL, sql } from "drizzle-orm";
import { containing, type Database } from "@/db/database";
import { type ActionRow, actions } from "@/db/schema/actions";
import { type ConnectionRow, type DeliveryRow, deliveries } from "@/db/schema/delivery";
import { expireOverdueActions, involving, requireAction } from "@/lib/actions/find-actions";
import { presentActions } from "@/lib/actions/present-action";
import { requireArtifact } from "@/lib/artifacts/access";
import type { Principal } from "@/lib/auth/principal";
import type { Action, ActionPreview } from "@/lib/contract/action";
import type { Delivery, DeliveryFilter, DeliveryResult, SentTo } from "@/lib/contract/connection";
import { AppError } from "@/lib/errors";
import { pageBy } from "@/lib/platform/cursor";
import type { Services } from "@/lib/platform/services";
import { channelOf } from "./channels/channels";

const MAX_SENT_TO = 100;

type Content = Partial<Pick<ActionPreview, "files" | "texts">>;

const storable = (text: string) => text.replaceAll("\0", "");
const searchTextOf = ({ files = [], texts = [] }: Content) =>
  storable([...files.map(({ fileName }) => fileName), ...texts.map(({ value }) => value)].join("\n"));

export async function enterInLedger(
  tx: Database,
  entry: Content & { actionId: string; connection: ConnectionRow; recipients?: string[] },
) {
  const { actionId, connection, recipients = [], files = [] } = entry;
  await tx.insert(deliveries).values({
    actionId,
    connectionId: connection.id,
    connectionName: connection.name,
    service: connection.service,
    recipients: recipients.map(storable),
    artifactIds: files.map(({ artifactId }) => artifactId),
    searchText: searchTextOf(entry),
  });
}

export async function recordFinalTexts(db: Database, { id, preview }: ActionRow) {
  await db
    .update(deliveries)
    .set({ searchText: searchTextOf(preview) })
    .where(eq(deliveries.actionId, id));
}

export async function recordExternalId(db: Database, actionId: string, externalId: string) {
  await db.update(deliveries).set({ externalId }).where(eq(deliveries.actionId, actionId));
}

const selectEntries = (db: Database, condition: SQL | undefined, limit: number) =>
  db
    .select({ action: actions, delivery: deliveries })
    .from(deliveries)
    .innerJoin(actions, eq(actions.id, deliveries.actionId))
    .where(condition)
    .orderBy(desc(actions.position))
    .limit(limit);

async function presentEntries(
  services: Services,
  principal: Principal,
  entries: { action: ActionRow; delivery: DeliveryRow }[],
): Promise<Delivery[]> {
  const rows = entries.map(({ action }) => action);
  const presented = await presentActions(services, principal, rows);
  return entries.map(({ delivery: { service, connectionId, connectionName, recipients } }, index) => ({
    ...(presented[index] as Action),
    service,
    serviceLabel: channelOf(service).guide.label,
    connectionId,
    connectionName,
    recipients,
  }));
}

const searchable = sql`concat_ws(' ', ${deliveries.searchText}, ${deliveries.connectionName}, ${deliveries.externalId},
  array_to_string(${deliveries.recipients}, ' '), ${actions.requestedBy}, ${actions.decidedBy})`;

/** What the user sent, and what went through connections that they own or approve for. Newest first. */
export async function listDeliveries(services: Services, principal: Principal, filter: DeliveryFilter) {
  await expireOverdueActions(services);
  const page = pageBy({ position: actions.position }, "desc", filter);
  const condition = and(
    involving(principal),
    filter.q ? ilike(searchable, containing(storable(filter.q))) : undefined,
    filter.service ? eq(deliveries.service, filter.service) : undefined,
    filter.status && eq(actions.status, filter.status),
    filter.connectionId ? eq(deliveries.connectionId, filter.connectionId) : undefined,
    filter.conversationId ? eq(actions.conversationId, filter.conversationId) : undefined,
    filter.from ? gte(actions.createdAt, new Date(filter.from)) : undefined,
    filter.to ? lte(actions.createdAt, new Date(filter.to)) : undefined,
    page.where,
  );
  const entries = await selectEntries(services.db, condition, page.limit);
  const { rows, nextCursor } = page.cut(entries.map((entry) => ({ ...entry, position: entry.action.position })));
  return { deliveries: await presentEntries(services, principal, rows), nextCursor };
}

export async function readDelivery(services: Services, principal: Principal, id: string): Promise<Delivery> {
  await requireAction(services, principal, id);
  const [delivery] = await presentEntries(services, principal, await selectEntries(services.db, eq(actions.id, id), 1));
  if (!delivery) throw new AppError("not_found", "This action is no delivery.");
  return delivery;
}

/** Where an artifact went, or may have gone, for anyone who can see it. The texts stay with those involved. */
export async function listSentTo(services: Services, principal: Principal, artifactId: string): Promise<SentTo[]> {
  await requireArtifact(services, principal, artifactId, "read");
  const condition = and(
    arrayContains(deliveries.artifactIds, [artifactId]),
    inArray(actions.status, ["sent", "unknown"]),
  );
  return (await selectEntries(services.db, condition, MAX_SENT_TO)).map(({ action, delivery }) => {
    const { link, receipts } = (action.result ?? {}) as DeliveryResult;
    return {
      id: action.id,
      status: action.status,
      result: { link, receipts },
      service: delivery.service,
      serviceLabel: channelOf(delivery.service).guide.label,
      connectionName: delivery.connectionName,
      recipients: delivery.recipients,
      requestedBy: action.requestedBy,
      createdAt: action.createdAt.toISOString(),
    };
  });
}
