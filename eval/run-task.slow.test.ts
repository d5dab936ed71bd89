import { globSync } from "node:fs";
import { afterAll, expect, it } from "vitest";
import { callOf, startFakeModelServer } from "@/test/support/fake-model-server";
import { useTestServer } from "@/test/support/test-server";
import { runTask } from "./run-task";

const fake = await startFakeModelServer();
afterAll(() => fake.close());
const server = useTestServer({ OPENAI_BASE_URL: `${fake.url}/v1`, Models__Chat: "local" });
const modules = await Promise.all(globSync("eval/tasks/*.ts").map((file) => import(/* @vite-ignore */ `../${file}`)));
const tasks = modules.flatMap((module) => module.tasks);
const run = (name) =>
  runTask(
    server.admin,
    tasks.find((task) => task.name === name),
    { minutes: 1 },
  );

it("passes a task that is done, with its calls and tokens", async () => {
  const input = { title: "Site notice", body: "The gate closes at 18:00." };
  fake.answer = ({ messages }) => (messages.length === 2 ? [callOf("generate_document", input)] : ["Done."]);
  expect(await run("a PDF")).toMatchObject({
    status: "pass",
    calls: [{ name: "generate_document", input }],
    inputTokens: 240,
  });
});

it("fails every task of a model that only says that it is done", async () => {
  fake.answer = () => ["Done."];
  for (const task of tasks)
    expect((await runTask(server.admin, task, { minutes: 1 })).status, task.name).not.toBe("pass");
});
