import { inArray } from "drizzle-orm";
import { users } from "@/db/schema/users";
import type { Principal } from "@/lib/auth/principal";
import type { Connection, ConnectionManagement } from "@/lib/contract/connection";
import type { Services } from "@/lib/platform/services";
import { channelOf } from "../channels/channels";
import { readableSettings } from "./channel-account";
import type { GrantedConnection } from "./connection-access";
import { listGrants } from "./grants";

async function presentManagement(services: Services, connection: GrantedConnection): Promise<ConnectionManagement> {
  const { db, baseUrl } = services;
  const { id, service, rules, approverIds } = connection;
  const settings = readableSettings(services, connection);
  const isPublic = (name: string) => channelOf(service).publicSettings.includes(name);
  const names = Object.keys(settings);
  const approvers = await db.select({ email: users.email }).from(users).where(inArray(users.id, approverIds));
  return {
    ...rules,
    settings: Object.fromEntries(names.filter(isPublic).map((name) => [name, String(settings[name])])),
    secrets: names.filter((name) => !isPublic(name)),
    approvers: approvers.map(({ email }) => email),
    grants: await listGrants(db, id),
    webhookUrl: channelOf(service).hasWebhook ? `${baseUrl}/api/connections/${id}/webhook` : undefined,
  };
}

export async function presentConnection(
  services: Services,
  { userId }: Principal,
  connection: GrantedConnection,
): Promise<Connection> {
  const { id, service, name, accountName } = connection;
  return {
    id,
    service,
    name,
    accountName,
    owner: connection.ownerEmail,
    tools: channelOf(service)
      .tools.filter((tool) => connection.tools.includes(tool.name))
      .map(({ name, title }) => ({ name, title })),
    createdAt: connection.createdAt.toISOString(),
    manage: connection.ownerId === userId ? await presentManagement(services, connection) : undefined,
  };
}
