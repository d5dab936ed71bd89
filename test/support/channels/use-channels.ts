import { afterAll } from "vitest";
import { addPerson } from "../people.ts";
import { useTestServer } from "../test-server.ts";
import { startFakeChannels } from "./fake-channels.ts";
import { asSender } from "./sender.ts";

/** A server whose channels are the fakes, for one file of tests. */
export function useChannels(overrides = {}) {
  const fakes = {};
  const server = useTestServer(async () => ({ ...Object.assign(fakes, await startFakeChannels()).env, ...overrides }));
  afterAll(() => fakes.close());

  /** A new person with every scope, and a connection to `service`. */
  async function person(service, more) {
    const sender = asSender(await addPerson(server), fakes);
    return { ...sender, connection: service && (await sender.connect(service, more)) };
  }
  return { server, fakes, person };
}
