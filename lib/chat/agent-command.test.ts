import { afterAll, describe, expect, test, vi } from "vitest";
import { a2aVersions, startSdkAgent } from "@/test/support/sdk-agent";
import { useTestServer } from "@/test/support/test-server";

// This server has no model.
const server = useTestServer();
const started = [];
afterAll(() => Promise.all(started.map((agent) => agent.close())));

async function setUp(script, version) {
  const agent = await startSdkAgent({ version, script });
  const name = `agent${started.push(agent)}`;
  const { admin } = server;
  const added = await admin.post("/api/admin/agents", { name, url: agent.url });
  const { id } = await admin.post("/api/conversations");
  const path = `/api/conversations/${id}`;
  const thread = async () => (await admin.get(`${path}/messages`)).messages;
  return { agent, name, added, id, path, thread, say: (text, more) => admin.say(id, text, more) };
}

const echoing = ({ reply, message }) => reply([{ text: `Heard: ${message.parts[0].text}` }]);

function asking({ start, status, continued, message }) {
  start();
  if (continued) status("completed", `Built it ${message.parts[0].text} tall.`);
  else status("input-required", "How tall?");
}

describe.each(a2aVersions)("with an agent of A2A %s", (version) => {
  test("@name sends the message and its attachments, and the reply has the trail, the files and the text", async () => {
    const { agent, name, thread, say } = await setUp(({ start, status, artifact }) => {
      start();
      status("working", "Meshing");
      status("working", "Solving");
      artifact({ name: "sums", parts: [{ data: { total: 3 } }] });
      status("completed", "It holds.");
    }, version);
    const file = await server.admin.upload("wall.txt", "wall");

    const reply = await say(`@${name} Check this`, { artifactIds: [file.id] });
    expect(reply).toMatchObject({ text: "It holds.", artifacts: [{ fileName: "sums", derivedFrom: [file.id] }] });
    expect(agent.received[0].parts.slice(0, 2)).toMatchObject([{ text: "Check this" }, { filename: "wall.txt" }]);
    const [question, { parts }] = await thread();
    expect(question.parts).toEqual([{ type: "text", text: `@${name} Check this` }]);
    expect(parts.flatMap(({ data }) => data?.message ?? [])).toEqual(["Meshing", "Solving"]);
  });

  test("the next message answers its question, and the one after that is no longer for it", async () => {
    const { name, say } = await setUp(asking, version);
    expect((await say(`@${name} A tower`)).text).toBe("How tall?");
    expect((await say("40 m")).text).toBe("Built it 40 m tall.");
    await expect(say("Thanks")).rejects.toMatchObject({ code: "no_model" });
  });

  test("a task outlives its request, and Stop cancels it and keeps what it had delivered", async () => {
    const release = Promise.withResolvers();
    const { agent, name, path, thread } = await setUp(async ({ start, status, artifact }) => {
      start();
      artifact({ name: "first", parts: [{ data: { step: 1 } }] }, { lastChunk: true });
      status("working", "Step 2");
      await release.promise;
    }, version);
    const first = await server.admin.request(`${path}/messages`, { json: { text: `@${name} Go` } });
    await first.body.cancel();

    let replayed = "";
    for await (const text of (await server.admin.request(`${path}/stream`)).body.pipeThrough(new TextDecoderStream())) {
      replayed += text;
      if (replayed.includes("Step 2")) break;
    }
    expect(agent.cancelled).toEqual([]);

    await server.admin.post(`${path}/stop`);
    await vi.waitFor(async () => {
      expect(agent.cancelled).toHaveLength(1);
      expect((await thread())[1]).toMatchObject({ status: "stopped", artifacts: [{ fileName: "first" }] });
    }, 20_000);
    release.resolve();
  });
});

test.each([
  ["@NAME, in capitals", "in capitals"],
  ["  @name: after a colon", "after a colon"],
  ["@name\ntwo\nlines", "two\nlines"],
  ["@name", ""],
])("%j is addressed to the agent", async (text, heard) => {
  const { name, say } = await setUp(echoing);
  expect((await say(text.replace("name", name).replace("NAME", name.toUpperCase()))).text).toBe(`Heard: ${heard}`);
});

test("a name that is no agent's is ordinary text, and an agent that is switched off says so", async () => {
  const { agent, name, added, say } = await setUp(echoing);
  for (const text of ["@nobody hello", `@${name}.example hello`, `Mail me@${name}`]) {
    await expect(say(text)).rejects.toMatchObject({ code: "no_model" });
  }
  await server.admin.patch(`/api/admin/agents/${added.id}`, { enabled: false });
  await expect(say(`@${name} hello`)).rejects.toThrow(/switched off/);
  expect(agent.received).toEqual([]);
});

test("a question can be declined, which cancels its task", async () => {
  const { agent, name, say } = await setUp(asking);
  await say(`@${name} A tower`);
  const tool = { name: `agent__${name}`, input: { message: "", cancel: true } };
  expect((await say("Cancel", { tool })).text).toBe("The task is cancelled.");
  await expect(say("40 m")).rejects.toMatchObject({ code: "no_model" });
  expect((await say(`@${name} A bridge`)).text).toBe("How tall?");
  expect(agent.received).toHaveLength(2);
});

test("a retry goes to the agent again, and so does an edited answer", async () => {
  const { agent, name, path, thread, say } = await setUp(asking);
  await say(`@${name} A tower`);
  await say("40 m");
  agent.script = echoing;
  expect((await server.admin.post(`${path}/retry`)).text).toBe("Heard: 40 m");
  expect((await say("50 m", { replaces: (await thread())[2].id })).text).toBe("Heard: 50 m");
});

test("a key without the tools scope cannot address an agent", async () => {
  const { agent, name, id } = await setUp(echoing);
  const writer = await server.admin.withScopes("read", "write");
  await expect(writer.say(id, `@${name} hello`)).rejects.toMatchObject({ status: 403 });
  expect(agent.received).toEqual([]);
});
