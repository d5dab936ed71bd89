import { hash, randomBytes } from "node:crypto";
import { afterAll, describe, expect, test, vi } from "vitest";
import { apiClient } from "@/test/support/api-client";
import { a2aVersions, startSdkAgent } from "@/test/support/sdk-agent";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();
const started = [];
afterAll(() => Promise.all(started.map((agent) => agent.close())));

/** A registered agent that follows `script`, and a conversation to call it in. */
async function setUp(script, { version, token, ...settings } = {}) {
  const agent = await startSdkAgent({ version, token, script });
  const name = `agent${started.push(agent)}`;
  const added = await server.admin.post("/api/admin/agents", { name, url: agent.url, token, ...settings });
  const user = await server.admin.addUser();
  const { id: conversationId } = await user.post("/api/conversations");
  const call = (input = {}) => user.tool(`agent__${name}`, { message: "go", ...input }, { conversationId });
  const catalog = async () => (await user.get(`/api/conversations/${conversationId}/artifacts`)).artifacts;
  return { agent, name, added, user, conversationId, call, catalog };
}

const completing = (work) => async (act) => {
  act.start();
  await work(act);
  act.status("completed", "Done.");
};
const taskClient = ({ metadata: { vitrine } }) => apiClient(vitrine.baseUrl, vitrine.token);

describe.each(a2aVersions)("with an agent of A2A %s", (version) => {
  test("every kind of part becomes an entry with its producer, tags and metadata", async () => {
    const bytes = randomBytes(2000);
    const raw = (start, end) => ({ raw: bytes.subarray(start, end).toString("base64"), filename: "mesh.exo" });
    const { name, added, user, call, catalog } = await setUp(
      completing(({ artifact }) => {
        artifact({ name: "sums", parts: [{ data: { total: 3 } }], metadata: { json_type: "sums", unit: "kg" } });
        artifact({ name: "Flow", parts: [{ text: "graph TD; a-->b" }], metadata: { tags: ["mermaid"] } });
        artifact({ parts: [{ text: "# Report" }] });
        artifact({ parts: [{ url: "https://example.test/site/plant.ifc" }] });
        artifact({ parts: [{ url: "data:text/csv;base64,YSxi" }] });
        artifact({ artifactId: "chunks", parts: [raw(0, 700)] });
        artifact({ artifactId: "chunks", parts: [raw(700)] }, { append: true });
      }),
      { version, token: "made-up-token" },
    );
    expect(added).toMatchObject({ hasToken: true, health: { ok: true }, card: { skills: [{ name: "Obey" }] } });

    const { text, artifacts } = await call();
    expect(text).toBe("Done.");
    expect(artifacts.map(({ fileName, kind }) => `${fileName} ${kind}`)).toEqual([
      "sums data",
      "Flow mermaid",
      `${name}-result.md report`,
      "plant.ifc ifc",
      `${name}-result.csv file`,
      "mesh.exo exodus",
    ]);
    expect(await user.download(artifacts[5].id)).toEqual(bytes);
    const entries = await catalog();
    expect(entries.map((entry) => entry.producer_agent_id)).toEqual(Array(6).fill(name));
    expect(entries[0]).toMatchObject({ json_type: "sums", json_body: { total: 3 }, metadata: { unit: "kg" } });
  });

  test("it gets links to the named files only, and the whole catalog as entries", async () => {
    const { agent, user, conversationId, call } = await setUp(
      completing(({ artifact, message }) => artifact({ parts: [{ data: { echo: message.parts[1].url } }] })),
      { version },
    );
    const other = await user.upload("other.txt", "other", { conversationId });
    const named = await user.upload("named.bin", randomBytes(5000), { conversationId });
    const { artifacts } = await call({ artifactIds: [named.publicUrl], params: { steps: 3, artifacts: "mine" } });

    const [text, file, { data }, ...more] = agent.received[0].parts;
    expect([text.text, file.filename, more]).toEqual(["go", "named.bin", []]);
    expect(hash("sha256", await (await fetch(file.url)).bytes())).toBe(named.sha256);
    expect(data).toMatchObject({ steps: 3, artifact_id: named.id });
    expect(data.artifacts.map((entry) => entry.uri)).toEqual([`artifact:${other.id}`, `artifact:${named.id}`]);
    expect(artifacts[0].derivedFrom).toEqual([named.id]);
    expect(JSON.parse(await user.download(artifacts[0].id))).toEqual({ echo: `artifact:${named.id}` });
  });

  test("the answer to its question goes to the same task, and the call after that to a new one", async () => {
    const { agent, call } = await setUp(
      ({ start, status, continued }) => {
        start();
        status(continued ? "completed" : "input-required", continued ? "Thanks." : "How tall?");
      },
      { version },
    );
    expect(await call()).toMatchObject({ text: "How tall?", state: "input-required" });
    expect(await call({ message: "4 m" })).toEqual({ text: "Thanks.", artifacts: [] });
    expect((await call()).state).toBe("input-required");
    expect(agent.received[2].contextId).toBe(agent.received[1].contextId);
  });
});

test("a task's credential opens its catalog and nothing else, and ends with the task", async () => {
  const release = Promise.withResolvers();
  const { agent, name, user, conversationId, call } = await setUp(completing(() => release.promise));
  const inside = await user.upload("inside.txt", "inside", { conversationId });
  const outside = await user.upload("outside.txt", "outside");
  const result = call();
  const task = taskClient(await vi.waitUntil(() => agent.received[0], 10_000));

  expect(await (await task.request(`/api/task/artifacts/${inside.id}/content`)).text()).toBe("inside");
  const { publicUrl } = await task.post(`/api/task/artifacts/${inside.id}/sign`);
  expect(await (await fetch(publicUrl)).text()).toBe("inside");
  await expect(task.post(`/api/task/artifacts/${outside.id}/sign`)).rejects.toMatchObject({ status: 404 });
  await expect(task.post("/api/task/artifacts", { uri: `artifact:${outside.id}` })).rejects.toMatchObject({
    status: 404,
  });
  await expect(task.get("/api/artifacts")).rejects.toMatchObject({ status: 401 });
  await expect(user.get("/api/task/artifacts")).rejects.toMatchObject({ status: 401 });
  await task.request('/api/task/files?fileName=out.e&details={"tags":["hot"]}', { method: "POST", body: "result" });

  release.resolve();
  expect((await result).artifacts).toMatchObject([{ fileName: "out.e", tags: ["hot"], producerAgentId: name }]);
  await expect(task.get("/api/task/artifacts")).rejects.toMatchObject({ status: 401 });
});

test("a URI outside the agent's prefixes is reported, and its other results are kept", async () => {
  const { call } = await setUp(
    completing(({ artifact }) => {
      artifact({ name: "theirs", parts: [{ url: "s3://runs-private/a.exo" }] });
      artifact({ name: "ours", parts: [{ url: "s3://runs/a.exo" }] });
    }),
    { allowedUriPrefixes: ["s3://runs"] },
  );
  const { text, artifacts } = await call();
  expect(text).toMatch(/theirs was not kept.*allowedUriPrefixes/);
  expect(artifacts).toMatchObject([{ fileName: "ours" }]);
});

test("an artifact that is sent again becomes the next version", async () => {
  const { call } = await setUp(
    completing(({ artifact }) => {
      for (const text of ["draft", "final"]) artifact({ artifactId: "a", parts: [{ text }] }, { lastChunk: true });
    }),
  );
  const [first, second] = (await call()).artifacts;
  expect(second).toMatchObject({ seriesId: first.seriesId, version: 2 });
});

test("what a failing agent had delivered stays", async () => {
  const { name, call, catalog } = await setUp(({ start, artifact, status }) => {
    start();
    artifact({ name: "first", parts: [{ data: { step: 1 } }] });
    status("failed", "The mesh is inverted.");
  });
  await expect(call()).rejects.toThrow(`@${name} failed: The mesh is inverted.`);
  expect(await catalog()).toMatchObject([{ name: "first" }]);
});

test("a large catalog is cut to fit the request limit of the SDK's server", async () => {
  const { agent, user, conversationId, call } = await setUp(completing(() => {}));
  const add = (name, text_body) => user.post(`/api/conversations/${conversationId}/artifacts`, { name, text_body });
  const large = await add("large", "x".repeat(200_000));
  await add("small", "fits");
  await call();
  expect(agent.received[0].parts[1].data.artifacts).toMatchObject([
    { uri: `artifact:${large.artifact_id}`, text_body: null },
    { text_body: "fits" },
  ]);
});

test("a dead agent gives a clear error and shows as unhealthy; one that is switched off is not offered", async () => {
  const { agent, name, added, user, call } = await setUp(completing(() => {}));
  await agent.close();
  await expect(call()).rejects.toThrow(/502.*could not be reached/);
  const changed = await server.admin.patch(`/api/admin/agents/${added.id}`, { enabled: false });
  expect(changed.health.ok).toBe(false);
  expect((await user.get("/api/tools")).tools.map((tool) => tool.name)).not.toContain(`agent__${name}`);
});

test("only admins manage agents, names are distinct, and another's file is not sent", async () => {
  const { agent, name, user, call } = await setUp(completing(() => {}));
  await expect(user.post("/api/admin/agents", { name: "x", url: agent.url })).rejects.toMatchObject({ status: 403 });
  const again = server.admin.post("/api/admin/agents", { name: name.toUpperCase(), url: agent.url });
  await expect(again).rejects.toMatchObject({ status: 409 });
  const { id } = await server.admin.upload("theirs.txt", "theirs");
  await expect(call({ artifactIds: [id] })).rejects.toMatchObject({ status: 404 });
  expect(agent.received).toEqual([]);
});
