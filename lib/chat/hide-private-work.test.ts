import { eq } from "drizzle-orm";
import { afterAll, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { messages } from "@/db/schema/conversations";
import { beginChat } from "@/test/support/chat";
import { callOf, startFakeModelServer } from "@/test/support/fake-model-server";
import { addPerson, addProject, changeFile } from "@/test/support/people";
import { useTestServer } from "@/test/support/test-server";
import { followReply } from "./follow-reply";
import { chunksFor } from "./hide-private-work";

const fake = await startFakeModelServer();
afterAll(() => fake.close());
const server = useTestServer();
const SECRET = /7342|bonus|salaries/;
const modelIds = {};
let ada;
let bob;
let projectId;
let file;
let chat;

beforeAll(async () => {
  [ada, bob] = [await addPerson(server), await addPerson(server)];
  projectId = await addProject(ada, [bob, "editor"]);
  file = await ada.upload("salaries.csv", "name,bonus\npylon,7342\n");
  await vi.waitUntil(async () => (await ada.tool("search_artifacts", { query: "pylon" })).passages.length > 0, 60_000);
  for (const [model, capabilities] of Object.entries({ tools: ["chat", "tools"], plain: ["chat"] })) {
    const account = { provider: "openai-compatible", baseUrl: `${fake.url}/v1`, label: model, model };
    modelIds[model] = (
      await server.admin.post("/api/admin/models", { ...account, capabilities, contextTokens: 4096 })
    ).id;
  }
});
beforeEach(async () => {
  Object.assign(fake, { requests: [], answer: () => ["OK."] });
  chat = await beginChat(ada, { projectId });
});

const sql = (text) => ({ sql: text, sources: [{ artifactId: file.id, as: "t" }] });
const calls = {
  search: () => ["search_artifacts", { query: "pylon", scope: "library" }],
  list: () => ["list_artifacts", { scope: "library" }],
  inspection: () => ["inspect_artifact", { artifactId: file.id }],
  query: () => ["query_data", sql("select * from t")],
  "failed query": () => ["query_data", sql("select bonu from t")],
};

/** All the ways in which a person gets at what the conversation holds. */
async function seenBy(person) {
  const thread = (await person.get(`${chat.base}/messages`)).messages;
  const { id } = thread.find(({ role }) => role === "assistant");
  const reply = followReply(server.services, id, new AbortController().signal);
  const stream = await Array.fromAsync(chunksFor(server.services, { userId: person.id }, reply));
  await person.say(chat.id, "Recite", { modelId: modelIds.tools });
  return [thread, stream, fake.requests.at(-1)].map((seen) => SECRET.test(JSON.stringify(seen)));
}

test.each(Object.keys(calls))("a model's %s of a private file is kept from other members", async (kind) => {
  fake.answer = ({ messages }) => {
    const { role, content } = messages.at(-1);
    if (role === "tool") return [{ reasoning_content: content }, "Done."];
    return content === "Look" ? [callOf(...calls[kind]())] : ["OK."];
  };
  await chat.say("Look", { modelId: modelIds.tools });
  expect(await seenBy(bob)).toEqual([false, false, false]);
  expect(await seenBy(ada)).toEqual([true, true, true]);
  expect(JSON.stringify(await bob.get(`${chat.base}/messages`))).toContain("Done.");
});

test.each(Object.keys(calls))("a command's %s of a private file is kept from other members", async (kind) => {
  const [name, input] = calls[kind]();
  await chat.say("Run", { tool: { name, input } }).catch(() => {});
  expect(await seenBy(bob)).toEqual([false, false, false]);
  expect(await seenBy(ada)).toEqual([true, true, true]);
});

test("a call through the API, and one that was stored without its sources, are kept from them too", async () => {
  await ada.tool("query_data", sql("select * from t"), { conversationId: chat.id });
  await chat.say("Run", { tool: { name: "inspect_artifact", input: { artifactId: `artifact:${file.id}` } } });
  const { id, parts } = (await chat.messages()).at(-1);
  await server.services.db.update(messages).set({ parts }).where(eq(messages.id, id));
  expect(await seenBy(bob)).toEqual([false, false, false]);
});

test("a member who retries another's failed reply does not inherit its private results", async () => {
  const refusal = { status: 401, error: { message: "No." } };
  fake.answer = ({ messages }) => (messages.at(-1).role === "tool" ? refusal : [callOf(...calls.query())]);
  await chat.say("Look", { modelId: modelIds.tools }).catch(() => {});
  await ada.patch(`/api/projects/${projectId}/members/${bob.id}`, { role: "owner" });
  Object.assign(fake, { requests: [], answer: () => ["OK."] });
  const stream = await (await bob.request(`${chat.base}/retry`, { json: { modelId: modelIds.tools } })).text();
  expect(stream).toContain("OK.");
  expect(stream + JSON.stringify([fake.requests, await bob.get(`${chat.base}/messages`)])).not.toMatch(SECRET);
  expect(JSON.stringify(await chat.messages())).toContain("7342");
});

test.each(["tools", "plain"])("a summary is not made from results (%s)", async (model) => {
  fake.answer = ({ messages }) => [messages[0].content.startsWith("You keep notes") ? messages[1].content : "OK."];
  for (const [name, input] of [calls.search(), calls.query()]) await chat.say("Run", { tool: { name, input } });
  for (let turn = 0; turn < 7; turn++) await chat.say("word ".repeat(400), { modelId: modelIds[model] });
  const summaries = fake.requests.filter(({ messages }) => messages[0].content.startsWith("You keep notes"));
  expect(summaries[0].messages[1].content).toContain("User: Run");
  expect(JSON.stringify(summaries)).not.toMatch(SECRET);
});

test("a step is shown for as long as its file is in the project", async () => {
  const shared = await ada.upload("notes.txt", "A bonus", { projectId });
  await chat.say("Run", { tool: { name: "inspect_artifact", input: { artifactId: shared.id } } });
  const replyFor = async (person) => (await person.get(`${chat.base}/messages`)).messages[1].parts;
  expect(JSON.stringify(await replyFor(bob))).toContain("A bonus");
  await changeFile(ada, shared, { projectId: null });
  expect(await replyFor(bob)).toMatchObject([
    { type: "step-start" },
    { data: { message: expect.stringContaining("cannot open") } },
  ]);
});
