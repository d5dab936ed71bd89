import { expect, test } from "vitest";
import { useTestServer } from "../support/test-server.ts";
import { operations } from "./rules-model/operations.ts";
import { playRandomly } from "./rules-model/play.ts";

const server = useTestServer();

test("the rules on files hold through many random sequences, in which every operation succeeds", async () => {
  const seeds = process.env.SEEDS?.split(",").map(Number) ?? [11, 12, 13, 14, 15, 16, 17, 18];
  const succeeded = [];
  for (const seed of seeds) succeeded.push(...(await playRandomly(server, { seed, steps: 120 })));
  expect([...new Set(succeeded)].sort()).toEqual(Object.keys(operations).sort());
}, 600_000);
