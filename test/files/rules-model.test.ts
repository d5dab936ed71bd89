import { expect, test } from "vitest";
import { useTestServer } from "../support/test-server.ts";
import { playRandomly } from "./rules-model/play.ts";

const server = useTestServer();

test.each([1, 2])("the rules on files hold through the random steps of seed %i", async (seed) => {
  const succeeded = await playRandomly(server, { seed, steps: 70 });
  expect(succeeded.length).toBeGreaterThan(25);
});
