import { rm } from "node:fs/promises";
import { afterAll, beforeAll, expect, vi } from "vitest";
import { readConfig } from "@/lib/platform/config";
import { startServer } from "@/lib/server/start-server";
import { apiClient } from "./api-client.ts";
import { ADMIN_KEY, testEnvironment } from "./test-environment.ts";

/** The real API in this process, on a new database, with a clock that the test can move. */
export async function startTestServer(overrides = {}, options = {}) {
  const env = await testEnvironment(overrides);
  let offsetMs = 0;
  const now = () => new Date(Date.now() + offsetMs);
  const server = await startServer({ config: readConfig(env), pages: "none", now, ...options });
  // A new installation sweeps once as it starts, which would race a test's own purge.
  const sweeps = () => server.services.db.execute("select 1 from purge_runs limit 1");
  await vi.waitFor(async () => expect(await sweeps()).toHaveLength(1), 60_000);
  return {
    ...server,
    env,
    admin: apiClient(server.url, ADMIN_KEY),
    anonymous: apiClient(server.url),
    advanceClock({ days = 0, hours = 0, minutes = 0 }) {
      offsetMs += (days * 1440 + hours * 60 + minutes) * 60_000;
    },
    /** With `keepData`, `startTestServer(server.env)` starts the same installation again. */
    async stop({ keepData = false, drainSeconds = 0 } = {}) {
      await server.stop({ drainSeconds });
      if (!keepData) await rm(env.VITRINE_DATA_DIR, { recursive: true, force: true });
    },
  };
}

/** One server for a file of tests. `overrides` may be a function, called after earlier `beforeAll` hooks. */
export function useTestServer(overrides = {}) {
  const server = {};
  beforeAll(async () => {
    Object.assign(server, await startTestServer(typeof overrides === "function" ? await overrides() : overrides));
  });
  afterAll(() => server.stop?.());
  return server;
}
