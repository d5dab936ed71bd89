import { randomUUID } from "node:crypto";
import { afterAll, expect } from "vitest";
import { users } from "@/db/schema/users";
import { createApiKey } from "@/lib/auth/api-keys";
import { scopes } from "@/lib/contract/account";
import { apiClient } from "../api-client.ts";
import { useTestServer } from "../test-server.ts";
import { startFakeChannels } from "./fake-channels.ts";
import { picture } from "./media.ts";

export const PHONE = "+14155550123";

/** Waits until an action is no longer open, and gives it. */
export async function settled(client, { id }, timeout = 30_000) {
  let action;
  const read = async () => {
    action = await client.get(`/api/actions/${id}`);
    return action.status;
  };
  await expect.poll(read, { timeout, interval: 50 }).not.toMatch(/^(awaiting_approval|queued|running)$/);
  return action;
}

/** Adds to a client the steps of a delivery. */
export function asSender(client, fakes) {
  const ask = async (tool, input, options) => (await client.tool(tool, input, options)).action;
  const approve = ({ id }, json) => client.post(`/api/actions/${id}/approve`, json);
  const uploadPicture = async (query) => client.upload("logo.png", await picture().png().toBuffer(), query);
  return {
    ...client,
    ask,
    approve,
    uploadPicture,
    read: ({ id }) => client.get(`/api/actions/${id}`),
    connect: (service, more) =>
      client.post("/api/connections", { service, name: "Acme", settings: fakes.settings[service], ...more }),
    askToSendPicture: async (input, options) =>
      ask("whatsapp_business__send_image", { to: PHONE, artifactId: (await uploadPicture()).id, ...input }, options),
    async approved(action, json) {
      await approve(action, json);
      return settled(client, action);
    },
    async deliver(tool, input, options) {
      return this.approved(await ask(tool, input, options));
    },
  };
}

/** A server whose channels are the fakes, for one file of tests. */
export function useChannels(overrides = {}) {
  const fakes = {};
  const server = useTestServer(async () => ({ ...Object.assign(fakes, await startFakeChannels()).env, ...overrides }));
  afterAll(() => fakes.close());

  /** A new person with every scope, and a connection to `service`. They have no password, which is slow to hash. */
  async function person(service, more) {
    const { db } = server.services;
    const [{ id, email }] = await db
      .insert(users)
      .values({ email: `${randomUUID()}@example.test` })
      .returning();
    const { key } = await createApiKey(db, { userId: id, name: "test", scopes: [...scopes] });
    const sender = { ...asSender(apiClient(server.url, key), fakes), id, email };
    return { ...sender, connection: service && (await sender.connect(service, more)) };
  }
  return { server, fakes, person };
}
