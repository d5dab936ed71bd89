import { randomBytes } from "node:crypto";
import { rm } from "node:fs/promises";
import { LLMock } from "@copilotkit/aimock";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { spawnServer } from "@/test/support/spawn-server";
import { startSeaweed, withoutSeaweed } from "@/test/support/storage/seaweed";
import { MIB, sha256 } from "@/test/support/storage/stored";
import { tusRequests } from "@/test/support/storage/tus";
import { testEnvironment } from "@/test/support/test-environment";

const ENDLESS = Array.from({ length: 3000 }, (_, index) => index).join(" ");

/** Reads a reply's stream on demand, and gives all its text so far. */
function follow(response) {
  expect(response.status).toBe(200);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let raw = "";
  const events = () => [...raw.matchAll(/^data: (\{.*)\n\n/gm)].map(([, json]) => JSON.parse(json));
  const text = () => events().reduce((all, { type, delta }) => all + (type === "text-delta" ? delta : ""), "");
  return async (length = Infinity) => {
    for (let next; text().length < length && !next?.done; raw += next.value ?? "") next = await reader.read();
    return text();
  };
}

describe.skipIf(withoutSeaweed)("two processes on one PostgreSQL and one bucket", () => {
  let seaweed;
  let model;
  let one;
  let other;
  beforeAll(async () => {
    seaweed = await startSeaweed();
    model = await LLMock.create({ host: "127.0.0.1", port: 0 });
    model.on({ endpoint: "chat" }, { content: "Done." });
    const first = await testEnvironment({ ...seaweed.env, OPENAI_BASE_URL: `${model.url}/v1`, OPENAI_API_KEY: "key" });
    const second = await testEnvironment({ ...first, VITRINE_DATA_DIR: `${first.VITRINE_DATA_DIR}-2` });
    [one, other] = await Promise.all([first, second].map((env) => spawnServer(env)));
  });
  afterAll(async () => {
    for (const server of [one, other]) {
      await server?.stop("SIGKILL").then(() => rm(server.env.VITRINE_DATA_DIR, { recursive: true }));
    }
    for (const part of [model, seaweed]) await part?.stop();
  });

  /** Starts a reply on `one` that would take minutes. Asked again, the model answers at once. */
  async function startEndlessReply() {
    let isAsked = false;
    model.prependFixture({
      match: { predicate: ({ stream }) => stream && !isAsked },
      response: { content: ENDLESS },
      latency: 50,
      chunkSize: 4,
    });
    const path = `/api/conversations/${(await one.admin.post("/api/conversations", { title: "Counting" })).id}`;
    const readOwn = follow(await one.admin.request(`${path}/messages`, { json: { text: "Count" } }));
    const begun = await readOwn(20);
    isAsked = true;
    const saved = async () => (await other.admin.get(`${path}/messages`)).messages;
    return { path, begun, readOwn, readOther: follow(await other.admin.request(`${path}/stream`)), saved };
  }
  const withText = (text) => expect.arrayContaining([expect.objectContaining({ type: "text", text })]);

  it("a file uploaded on one is served by the other, and its link dies on both", async () => {
    const file = await one.admin.upload("a.png", randomBytes(MIB));
    const link = file.publicUrl.replace(one.url, other.url);
    expect(sha256(await (await fetch(link)).bytes())).toBe(file.sha256);
    await one.admin.delete(`/api/artifacts/${file.id}`);
    expect((await fetch(link)).status).toBe(404);
  });

  it("a resumable upload can change process at every request", async () => {
    const bytes = randomBytes(3 * MIB);
    const upload = await tusRequests(one.admin).start(bytes.length);
    let reply;
    for (const [index, { admin }] of [other, one, other].entries()) {
      reply = await tusRequests(admin).send(upload, index * MIB, bytes.subarray(index * MIB, (index + 1) * MIB));
    }
    expect(sha256(await one.admin.download(reply.headers.get("artifact-id")))).toBe(sha256(bytes));
  });

  it("a quota holds across both", async () => {
    const user = await one.admin.addUser({ quotaBytes: 3500 });
    const replies = await Promise.all(
      [one, other, one, other, one, other].map(({ url }) =>
        user.request(`${url}/api/artifacts?fileName=a.png`, { method: "POST", body: randomBytes(1000) }),
      ),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([201, 201, 201, 413, 413, 413]);
  });

  it("a reply started on one resumes and stops on the other", async () => {
    const { path, begun, readOwn, readOther, saved } = await startEndlessReply();
    await readOther(begun.length + 40);
    await other.admin.post(`${path}/stop`);

    const text = await readOther();
    expect(await readOwn()).toBe(text);
    expect(text).toBe(ENDLESS.slice(0, text.length));
    expect(text.length).toBeGreaterThanOrEqual(begun.length + 40);
    expect((await saved()).at(-1)).toMatchObject({ status: "stopped", parts: withText(text) });
  });

  it("a reply whose process died is marked interrupted, keeps its text, and can be retried", async () => {
    const { path, readOther, saved } = await startEndlessReply();
    await readOther(20);
    await one.stop("SIGKILL");

    const text = await readOther();
    expect((await saved()).at(-1)).toMatchObject({ status: "interrupted", parts: withText(text) });
    expect(await other.admin.post(`${path}/retry`)).toMatchObject({ text: "Done." });
    expect(await saved()).toMatchObject([{ role: "user" }, { role: "assistant", parts: withText("Done.") }]);
  });
});
