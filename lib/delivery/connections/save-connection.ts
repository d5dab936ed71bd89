import { and, eq, inArray, isNull, sql } from "drizzle-orm";
import { type Database, only } from "@/db/database";
import { actions } from "@/db/schema/actions";
import { type ConnectionRow, connections, deliveries } from "@/db/schema/delivery";
import { recordAudit } from "@/lib/auth/audit";
import { type Principal, requireScope } from "@/lib/auth/principal";
import { openStatuses } from "@/lib/contract/action";
import type { ConnectionChange, ConnectionRules, NewConnection } from "@/lib/contract/connection";
import { AppError } from "@/lib/errors";
import { parseInput } from "@/lib/parse-input";
import type { Services } from "@/lib/platform/services";
import { channelOf } from "../channels/channels";
import { askService, readableSettings, sealSettings } from "./channel-account";
import { requireConnection } from "./connection-access";
import { replaceGrants, requireTools, userIdsOf } from "./grants";

const MAX_CONNECTIONS_PER_USER = 100;

const defaultRules: ConnectionRules = {
  policy: "ask",
  toolPolicies: {},
  allowedRecipients: [],
  requireOtherApprover: false,
  maxPerHour: 200,
};

const ofConnection = (db: Database, id: string) =>
  inArray(actions.id, db.select({ id: deliveries.actionId }).from(deliveries).where(eq(deliveries.connectionId, id)));

function changedSettings(services: Services, connection: ConnectionRow, given: Record<string, unknown>) {
  const channel = channelOf(connection.service);
  const stored = readableSettings(services, connection);
  const merged = parseInput(channel.settings, { ...stored, ...given }, "`settings`");
  // What is given may be another way of signing in, which the stored one would hide.
  const alone = Object.keys(given).some((name) => !(name in merged)) && channel.settings.safeParse(given).data;
  const settings = alone || merged;
  const isOtherAccount = channel.accountSettings.some((name) => settings[name] !== stored[name]);
  return {
    encryptedSettings: sealSettings(services, settings),
    ...(isOtherAccount && { accountName: null, accountVersion: connection.accountVersion + 1 }),
  };
}

async function applyChange(services: Services, tx: Database, connection: ConnectionRow, change: ConnectionChange) {
  const { name, settings, approvers, grants, ...changedRules } = change;
  const rules = { ...connection.rules, ...changedRules };
  requireTools(connection, Object.keys(rules.toolPolicies));
  const approverIds = approvers ? await userIdsOf(tx, approvers) : connection.approverIds;
  await tx
    .update(connections)
    .set({ name, rules, approverIds, ...(settings && changedSettings(services, connection, settings)) })
    .where(eq(connections.id, connection.id));
  if (grants) await replaceGrants(tx, connection, grants);

  const all = sql`${sql.param(approverIds, actions.approverIds)}::uuid[]`;
  await tx
    .update(actions)
    .set({ approverIds: rules.requireOtherApprover ? sql`array_remove(${all}, ${actions.requesterId})` : all })
    .where(and(ofConnection(tx, connection.id), eq(actions.status, "awaiting_approval")));
}

export async function createConnection(services: Services, principal: Principal, input: NewConnection) {
  const { service, settings, ...change } = input;
  const ownerId = principal.userId;
  const encryptedSettings = sealSettings(services, parseInput(channelOf(service).settings, settings, "`settings`"));
  if ((await services.db.$count(connections, eq(connections.ownerId, ownerId))) >= MAX_CONNECTIONS_PER_USER) {
    throw new AppError("limit_exceeded", `You can have ${MAX_CONNECTIONS_PER_USER} connections. Remove one first.`);
  }
  const id = await services.db.transaction(async (tx) => {
    const values = {
      ownerId,
      service,
      name: input.name,
      encryptedSettings,
      rules: defaultRules,
      approverIds: [ownerId],
    };
    const connection = only(await tx.insert(connections).values(values).returning());
    await applyChange(services, tx, connection, change);
    return connection.id;
  });
  await recordAudit(services, principal, { action: "connection.created", target: id, details: { service } });
  return id;
}

/** Requests that are waiting get the new approvers. */
export async function changeConnection(services: Services, principal: Principal, id: string, change: ConnectionChange) {
  await requireConnection(services.db, principal, id, "manage");
  // A key that cannot approve must not be able to do away with approval.
  if (Object.keys(change).some((name) => name !== "name" && name !== "settings")) requireScope(principal, "approve");
  await services.db.transaction(async (tx) => {
    const [connection] = await tx.select().from(connections).where(eq(connections.id, id)).for("no key update");
    if (connection) await applyChange(services, tx, connection, change);
  });
  const details = { changed: Object.keys(change) };
  await recordAudit(services, principal, { action: "connection.changed", target: id, details });
}

export async function removeConnection(services: Services, principal: Principal, id: string) {
  await requireConnection(services.db, principal, id, "manage");
  const error = { code: "forbidden", message: "The connection was removed before this went out." };
  await services.db.transaction(async (tx) => {
    await tx.delete(connections).where(eq(connections.id, id));
    await tx
      .update(actions)
      .set({ status: "denied", error, progress: null, updatedAt: services.now() })
      .where(and(ofConnection(tx, id), inArray(actions.status, openStatuses), isNull(actions.effect)));
  });
  await recordAudit(services, principal, { action: "connection.removed", target: id });
}

/** Proves the credentials without sending anything, and keeps the account's name for approval cards. */
export async function testConnection(services: Services, principal: Principal, id: string) {
  const connection = await requireConnection(services.db, principal, id, "manage");
  const use = { connection, userId: principal.userId };
  const accountName = await askService(services, use, channelOf(connection.service).test);
  await services.db
    .update(connections)
    .set({ accountName })
    .where(and(eq(connections.id, id), eq(connections.accountVersion, connection.accountVersion)));
  return { accountName };
}
