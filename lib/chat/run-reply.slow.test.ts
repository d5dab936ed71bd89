import { once } from "node:events";
import { afterAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { beginChat, chunksOf, readUntil, textIn } from "@/test/support/chat";
import { startPacedModel } from "@/test/support/paced-model";
import { spawnServer } from "@/test/support/spawn-server";
import { testEnvironment } from "@/test/support/test-environment";
import { startTestServer, useTestServer } from "@/test/support/test-server";

let gate;
let hungUp;
/** Makes a file, says "Half", and holds the rest until the gate opens. */
const model = await startPacedModel(async function* ({ messages }, response) {
  if (messages.at(-1).role === "user")
    return yield { tool: "create_artifact", input: { fileName: "once.md", text: "1" } };
  hungUp = once(response, "close");
  yield "Half";
  await gate.promise;
  yield " and whole.";
});
afterAll(() => model.close());

async function beginHeldReply(client, init) {
  gate = Promise.withResolvers();
  onTestFinished(() => gate.resolve());
  const chat = await beginChat(client);
  const chunks = await chat.stream("Go", init);
  await readUntil(chunks, "text-delta");
  return { chat, chunks };
}

const lastOf = async (client, chat) => {
  const { status, parts, artifacts } = (await client.get(`${chat.base}/messages`)).messages.at(-1);
  return { status, text: parts.at(-1)?.text, files: artifacts.map(({ fileName }) => fileName) };
};

describe("with two servers on one database", () => {
  const first = useTestServer(model.env);
  const second = useTestServer(() => first.env);

  it("resumes on the other after the client has left, and runs the tool once", async () => {
    const leave = new AbortController();
    const { chat } = await beginHeldReply(first.admin, { signal: leave.signal });
    leave.abort();
    const resumed = chunksOf(await second.admin.request(`${chat.base}/stream`));
    const replayed = await readUntil(resumed, "text-delta");
    gate.resolve();
    expect(textIn([...replayed, ...(await Array.fromAsync(resumed))])).toBe("Half and whole.");
    expect(await lastOf(second.admin, chat)).toEqual({
      status: "complete",
      text: "Half and whole.",
      files: ["once.md"],
    });
    expect(await chat.catalog()).toHaveLength(1);
    expect((await second.admin.request(`${chat.base}/stream`)).status).toBe(204);
  });

  it("stops from the other, hangs up on the model, and keeps what there is", async () => {
    const { chat, chunks } = await beginHeldReply(first.admin);
    await second.admin.post(`${chat.base}/stop`);
    await hungUp;
    expect((await Array.fromAsync(chunks)).at(-1).messageMetadata.status).toBe("stopped");
    expect(await lastOf(second.admin, chat)).toEqual({ status: "stopped", text: "Half", files: ["once.md"] });
  });

  it("refuses a second message while a reply is being written", async () => {
    const { chat } = await beginHeldReply(first.admin);
    await expect(second.admin.say(chat.id, "Again")).rejects.toMatchObject({ status: 409 });
    expect(await chat.messages()).toHaveLength(2);
  });

  it("hangs up on the model when the conversation is deleted", async () => {
    const { chat, chunks } = await beginHeldReply(first.admin);
    await second.admin.delete(chat.base);
    await hungUp;
    expect((await Array.fromAsync(chunks)).at(-1).type).toBe("finish");
  });

  it("marks a reply as failed when the model's stream breaks off", async () => {
    const { chat, chunks } = await beginHeldReply(first.admin);
    model.dropConnections();
    await Array.fromAsync(chunks);
    expect(await lastOf(first.admin, chat)).toEqual({ status: "failed", text: "Half", files: ["once.md"] });
  });
});

it("finishes a reply and an upload before a graceful stop, and takes nothing new", async () => {
  const server = await startTestServer(model.env);
  const { chunks } = await beginHeldReply(server.admin);
  async function* slowBody() {
    yield Buffer.alloc(70_000);
    await gate.promise;
    yield Buffer.alloc(30_000);
  }
  const upload = server.admin.upload("slow.bin", slowBody());
  await vi.waitFor(
    async () => expect(await server.services.db.execute("select 1 from blobs where state = 'pending'")).toHaveLength(1),
    15_000,
  );

  const stopped = server.stop({ drainSeconds: 60 });
  const refused = await server.admin.request("/api/health");
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([503, "2"]);
  gate.resolve();
  expect(textIn(await Array.fromAsync(chunks))).toBe(" and whole.");
  expect((await upload).sizeBytes).toBe(100_000);
  await stopped;
});

it("keeps what a killed server had written of a reply, and can retry it", async () => {
  const env = await testEnvironment(model.env);
  const doomed = await spawnServer(env);
  const { chat } = await beginHeldReply(doomed.admin);
  const survivor = await startTestServer(env);
  onTestFinished(() => survivor.stop());
  const followed = chunksOf(await survivor.admin.request(`${chat.base}/stream`));
  await readUntil(followed, "text-delta");
  await doomed.stop("SIGKILL");

  expect((await Array.fromAsync(followed)).at(-1).messageMetadata.status).toBe("interrupted");
  expect(await lastOf(survivor.admin, chat)).toEqual({ status: "interrupted", text: "Half", files: ["once.md"] });
  gate.resolve();
  expect((await survivor.admin.post(`${chat.base}/retry`)).text).toBe("Half and whole.");
});
