import { rm } from "node:fs/promises";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { spawnServer } from "../../test/support/spawn-server.ts";
import { freePorts } from "../../test/support/storage/emulator.ts";
import { testEnvironment } from "../../test/support/test-environment.ts";

const clockAhead = pathToFileURL(path.join(import.meta.dirname, "clock-ahead.ts"));

/** The production build with its embedded PostgreSQL, in a new folder. Its address survives a restart. */
export async function startApp(overrides = {}) {
  const [port] = await freePorts(1);
  const env = await testEnvironment({ PORT: String(port), ...overrides }, { embedded: !overrides.DATABASE_URL });
  let running = await spawnServer(env, { pages: true });
  return {
    env,
    url: running.url,
    admin: running.admin,
    output: () => running.output(),
    /** `env` and `clockAheadMinutes` hold until the next restart. */
    async restart({ env: changes = {}, clockAheadMinutes = 0, signal = "SIGTERM" } = {}) {
      await running.stop(signal);
      const clock = { NODE_OPTIONS: `--import=${clockAhead}`, CLOCK_AHEAD_MINUTES: String(clockAheadMinutes) };
      running = await spawnServer({ ...env, ...changes, ...(clockAheadMinutes && clock) }, { pages: true });
      this.isAltered = clockAheadMinutes !== 0 || Object.keys(changes).length > 0;
    },
    isAltered: false,
    async stop() {
      await running.stop();
      await rm(env.VITRINE_DATA_DIR, { recursive: true, force: true });
    },
  };
}
