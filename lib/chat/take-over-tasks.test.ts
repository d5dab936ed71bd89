import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { apiClient } from "@/test/support/api-client";
import { startSdkAgent } from "@/test/support/sdk-agent";
import { startTestServer } from "@/test/support/test-server";

let server;
afterEach(() => server?.stop());

const result = (name) => [{ name, parts: [{ data: { name } }] }, { lastChunk: true }];

/** An agent that delivers one result, and the rest after `finish()`. */
async function addAgent(name, options) {
  const { promise, resolve } = Promise.withResolvers();
  const agent = await startSdkAgent({
    ...options,
    async script({ start, status, artifact }) {
      start();
      artifact(...result("early.json"));
      status("working", "Halfway");
      await promise;
      artifact(...result("late.json"));
      status("completed", "Solved.");
    },
  });
  onTestFinished(agent.close);
  await server.admin.post("/api/admin/agents", { name, url: agent.url });
  return Object.assign(agent, { finish: resolve });
}

async function begin(send) {
  const { key, id: userId } = await server.admin.addUser();
  const user = () => apiClient(server.url, key);
  const { id } = await user().post("/api/conversations");
  const answer = send(user(), id).catch((error) => error);
  const last = async () => (await user().get(`/api/conversations/${id}/messages`)).messages.at(-1);
  const ended = async () => {
    await vi.waitFor(
      async () => expect(await last()).toMatchObject({ status: expect.not.stringMatching("streaming") }),
      30_000,
    );
    return last();
  };
  return { id, user, userId, answer, last, ended };
}

const checkpoints = () => server.services.db.execute("select 1 from agent_tasks where checkpoint is not null");
const namesOf = ({ artifacts }) => artifacts.map(({ fileName }) => fileName);

test("tasks go on through a restart, and each is sent, delivered and announced once", async () => {
  server = await startTestServer();
  const agents = [await addAgent("streams"), await addAgent("polled", { version: "0.3", streaming: false })];
  const [direct, stopped, banned] = [await addAgent("direct"), await addAgent("stopped"), await addAgent("banned")];
  const chats = [
    await begin((user, id) => user.say(id, "@streams go")),
    await begin((user, id) => user.say(id, "@polled go")),
  ];
  const byApi = await begin((user, conversationId) =>
    user.tool("agent__direct", { message: "go" }, { conversationId }),
  );
  const toStop = await begin((user, id) => user.say(id, "@stopped go"));
  const toBan = await begin((user, id) => user.say(id, "@banned go"));
  await vi.waitFor(async () => expect(await checkpoints()).toHaveLength(5), 30_000);
  await server.admin.patch(`/api/admin/users/${toBan.userId}`, { disabled: true });

  await server.stop({ keepData: true });
  expect((await byApi.answer).message).toContain("The task goes on");
  agents[1].finish();
  server = await startTestServer(server.env);
  expect((await chats[0].last()).status).toBe("streaming");
  const { token } = agents[0].received[0].metadata.vitrine;
  await apiClient(server.url, token).post("/api/task/artifacts", {
    name: "uploaded.md",
    text_body: "After the restart",
  });
  for (const agent of [agents[0], direct]) agent.finish();

  for (const [index, chat] of [...chats, byApi].entries()) {
    const reply = await chat.ended();
    expect(reply.status).toBe("complete");
    expect(namesOf(reply)).toEqual(["early.json", ...(index === 0 ? ["uploaded.md"] : []), "late.json"]);
    expect(reply.parts.at(-1)).toMatchObject({ type: "text", text: "Solved." });
    expect(reply.parts.filter(({ type }) => type === "data-progress").length).toBeLessThan(2);
    expect(await chat.user().get("/api/task-notices")).toMatchObject({
      notices: [{ conversationId: chat.id, outcome: "completed" }],
    });
  }
  for (const agent of [...agents, direct]) expect([agent.received.length, agent.cancelled]).toEqual([1, []]);
  await expect(apiClient(server.url, token).get("/api/task/artifacts")).rejects.toMatchObject({ status: 401 });

  await toStop.user().post(`/api/conversations/${toStop.id}/stop`);
  expect(await toStop.ended()).toMatchObject({ status: "stopped", artifacts: [{ fileName: "early.json" }] });
  await vi.waitFor(() => expect([stopped.cancelled.length, banned.cancelled.length]).toEqual([1, 1]), 30_000);
  expect((await toStop.user().get("/api/task-notices")).notices).toEqual([]);

  await chats[1].user().delete(`/api/task-notices/${chats[0].id}`);
  expect((await chats[0].user().get("/api/task-notices")).notices).toHaveLength(1);
  await chats[0].user().delete(`/api/task-notices/${chats[0].id}`);
  expect((await chats[0].user().get("/api/task-notices")).notices).toEqual([]);
});
