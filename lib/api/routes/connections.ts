import { z } from "zod";
import type { Principal } from "@/lib/auth/principal";
import { channelSchema } from "@/lib/contract/channel";
import {
  connectionChangeSchema,
  connectionSchema,
  linkedAccountSchema,
  newConnectionSchema,
} from "@/lib/contract/connection";
import type { ChannelAccount } from "@/lib/delivery/channels/channel";
import { channels } from "@/lib/delivery/channels/channels";
import { connectPipedream, linkedAccounts } from "@/lib/delivery/channels/pipedream/channel";
import { askService } from "@/lib/delivery/connections/channel-account";
import { grantedConnections, requireConnection } from "@/lib/delivery/connections/connection-access";
import { presentConnection } from "@/lib/delivery/connections/present-connection";
import {
  changeConnection,
  createConnection,
  removeConnection,
  testConnection,
} from "@/lib/delivery/connections/save-connection";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { route } from "../route";

const readConnection = async (services: Services, principal: Principal, id: string) =>
  presentConnection(services, principal, await requireConnection(services.db, principal, id, "use"));

async function askPipedream<Result>(
  { services, principal, params }: { services: Services; principal: Principal; params: { id: string } },
  work: (account: ChannelAccount) => Promise<Result>,
) {
  const connection = await requireConnection(services.db, principal, params.id, "use");
  if (connection.service !== "pipedream") throw new AppError("not_found", "Only Pipedream has linked accounts.");
  return askService(services, { connection, userId: principal.userId }, work);
}

export const connectionRoutes = [
  route({
    method: "GET",
    path: "/api/channels",
    summary: "List the services that can be connected, with the credentials that each takes",
    access: "read",
    response: z.object({ channels: z.array(channelSchema) }),
    handle: () => ({ channels: Object.entries(channels).map(([service, { guide }]) => ({ service, ...guide })) }),
  }),
  route({
    method: "GET",
    path: "/api/connections",
    summary: "List the channel accounts that you own or were granted",
    access: "read",
    response: z.object({ connections: z.array(connectionSchema) }),
    async handle({ services, principal }) {
      const granted = await grantedConnections(services.db, principal);
      return { connections: await Promise.all(granted.map((one) => presentConnection(services, principal, one))) };
    },
  }),
  route({
    method: "POST",
    path: "/api/connections",
    summary: "Connect a channel account",
    access: "write",
    body: newConnectionSchema,
    response: connectionSchema,
    status: 201,
    handle: async ({ services, principal, body }) =>
      readConnection(services, principal, await createConnection(services, principal, body)),
  }),
  route({
    method: "GET",
    path: "/api/connections/{id}",
    summary: "Read a connection, without its secrets",
    access: "read",
    response: connectionSchema,
    handle: ({ services, principal, params }) => readConnection(services, principal, params.id),
  }),
  route({
    method: "PATCH",
    path: "/api/connections/{id}",
    summary: "Change a connection's name, credentials, rules or grants",
    access: "write",
    body: connectionChangeSchema,
    response: connectionSchema,
    async handle({ services, principal, params, body }) {
      await changeConnection(services, principal, params.id, body);
      return readConnection(services, principal, params.id);
    },
  }),
  route({
    method: "DELETE",
    path: "/api/connections/{id}",
    summary: "Remove a connection, and deny what is waiting on it",
    access: "write",
    handle: ({ services, principal, params }) => removeConnection(services, principal, params.id),
  }),
  route({
    method: "POST",
    path: "/api/connections/{id}/test",
    summary: "Try a connection's credentials, without sending anything",
    access: "write",
    response: z.object({ accountName: z.string() }),
    handle: ({ services, principal, params }) => testConnection(services, principal, params.id),
  }),
  route({
    method: "GET",
    path: "/api/connections/{id}/accounts",
    summary: "List the accounts that you have linked at Pipedream",
    access: "read",
    response: z.object({ accounts: z.array(linkedAccountSchema) }),
    handle: async (context) => ({ accounts: await askPipedream(context, linkedAccounts) }),
  }),
  route({
    method: "POST",
    path: "/api/connections/{id}/accounts",
    summary: "Get the Pipedream Connect page at which you link an account",
    access: "write",
    body: z.object({
      app: z
        .string()
        .trim()
        .toLowerCase()
        .regex(/^[\w-]{1,100}$/, "must be an app's slug, like gmail"),
    }),
    response: z.object({ url: z.string() }),
    handle: async (context) => ({
      url: await askPipedream(context, (account) =>
        connectPipedream(account).connectLink(account.userId, context.body.app),
      ),
    }),
  }),
];
