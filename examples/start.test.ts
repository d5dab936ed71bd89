import { spawn } from "node:child_process";
import { once } from "node:events";
import { rm } from "node:fs/promises";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { apiClient } from "../test/support/api-client";
import { ADMIN_KEY, testEnvironment } from "../test/support/test-environment";

test("the one command starts Vitrine with both agents, which work with no model, and ends with it", async () => {
  const env = await testEnvironment();
  const child = spawn(process.execPath, [path.join(import.meta.dirname, "start.ts"), "start", "--api-only"], {
    cwd: env.VITRINE_DATA_DIR,
    env: { ...env, PATH: process.env.PATH, HOME: env.VITRINE_DATA_DIR },
  });
  const exited = once(child, "exit");
  onTestFinished(async () => {
    child.kill();
    await exited;
    await rm(env.VITRINE_DATA_DIR, { recursive: true });
  });
  let output = "";
  child.stdout.on("data", (chunk) => (output += chunk));
  const [, url] = await vi.waitUntil(() => /Vitrine is ready at (\S+)\n/.exec(output), 90_000);

  const admin = apiClient(url, ADMIN_KEY);
  const { id } = await admin.post("/api/conversations");
  const suggested = output.match(/(?<=^ {2})@.+/gm);
  const made = [];
  for (const text of suggested) made.push(...(await admin.say(id, text)).artifacts.map(({ kind }) => kind));
  expect(made).toEqual(["ifc", "data", "exodus", "file", "reference"]);

  child.kill();
  expect(await exited).toEqual([0, null]);
}, 120_000);
