import { randomUUID } from "node:crypto";
import { afterAll } from "vitest";
import { users } from "@/db/schema/users";
import { createApiKey } from "@/lib/auth/api-keys";
import { scopes } from "@/lib/contract/account";
import { apiClient } from "../api-client.ts";
import { useTestServer } from "../test-server.ts";
import { startFakeChannels } from "./fake-channels.ts";
import { asSender } from "./sender.ts";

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
