import { globSync } from "node:fs";
import { afterAll, expect, it } from "vitest";
import { callOf, startFakeModelServer } from "@/test/support/fake-model-server";
import { useTestServer } from "@/test/support/test-server";
import { runTask } from "./run-task";

const fake = await startFakeModelServer();
afterAll(() => fake.close());
const server = useTestServer({
  OPENAI_BASE_URL: `${fake.url}/v1`,
  Models__Chat: "local",
  Models__ContextTokens: "4096",
});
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

const inspect = (selectors) => (artifactId) => ["inspect_artifact", { artifactId, ...selectors }];
const chart = (artifactId) => ["generate_chart", { type: "bar", artifactId }];
const report = (_, chartId) => [
  "generate_document",
  { title: "Sales", body: `![Revenue](artifact:${chartId})`, markdown: true },
];

it.each([
  ["a sum from a sheet", inspect()],
  ["a sum of some rows", inspect({ filter: { region: "North" } })],
  ["the largest row", inspect({ sortBy: "amount", descending: true })],
  ["a workbook from a CSV", (artifactId) => ["generate_spreadsheet", { artifactId }]],
  [
    "a workbook from words",
    () => [
      "generate_spreadsheet",
      {
        rows: [
          ["Item", "Price"],
          ["washer", 0.5],
        ],
      },
    ],
  ],
  ["a PDF's page count", inspect()],
  ["a figure deep in a PDF", inspect({ search: "termination fee" })],
  ["a name in a Word file", inspect()],
  ["one line of a long log", inspect({ search: "ERROR" })],
  ["the names in a ZIP", inspect()],
  ["a Word file", () => ["generate_document", { title: "Order", body: "Please send 40 bolts.", format: "docx" }]],
  ["a script", () => ["create_artifact", { fileName: "hello.py", text: 'print("Hello")' }]],
  ["a chart from a file", chart],
  ["a PDF that holds a chart", chart, report],
  [
    "the next version of a file",
    (replaces) => [
      "create_artifact",
      { fileName: "plan.md", text: "# Plan\n\nThe crane arrives on Monday.", replaces },
    ],
  ],
  ["a mesh's size", inspect()],
  ["the highest temperature", inspect({ variable: "temperature" })],
  ["the peak stress", inspect({ variable: "stress", history: true })],
  ["a building's walls", inspect()],
])("%s can be done in 4,096 tokens, with the tools and fields that are offered", async (name, ...steps) => {
  const unoffered = [];
  // This stand-in makes the right calls, and then says their result as it was given it.
  fake.answer = ({ messages, tools }) => {
    const result = messages.at(-1).content;
    if (steps.length === 0) return [result];
    const [tool, input] = steps.shift()(
      /"artifact_id":"(.+?)"/.exec(messages[0].content)?.[1],
      /"id":"(.+?)"/.exec(result)?.[1],
    );
    const fields = tools.find((offered) => offered.function.name === tool)?.function.parameters.properties ?? {};
    unoffered.push(...Object.keys(input).flatMap((field) => (field in fields ? [] : `${tool}.${field}`)));
    return [callOf(tool, input)];
  };
  const { status, reason, text } = await run(name);
  expect([status, unoffered], `${reason} ${text}`).toEqual(["pass", []]);
});
