import { json } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { callAgent } from "../../../test/support/call-agent";
import { startHttpServer } from "../../../test/support/http-server";
import { a2aVersions, startSdkAgent } from "../../../test/support/sdk-agent";
import { connectAgent } from "./connect-agent";

const base64 = (text) => Buffer.from(text).toString("base64");
const forever = () => new Promise(() => {});

describe.each(a2aVersions)("against the SDK's %s server", (version) => {
  async function start(script, options = {}) {
    const agent = await startSdkAgent({ version, script, ...options });
    onTestFinished(agent.close);
    return agent;
  }

  test.each([true, false])("every kind of part arrives with its details (streaming: %s)", async (streaming) => {
    const agent = await start(
      ({ start, artifact, status }) => {
        start();
        const metadata = { tags: ["data"], json_type: "boq", unit: "m" };
        artifact({ name: "Bill", metadata, parts: [{ data: { mass: 3 } }] });
        artifact({ name: "Notes", parts: [{ text: "one" }, { text: "two" }] });
        artifact({ parts: [{ raw: base64("abc"), filename: "a.bin", mediaType: "model/stl" }] });
        artifact({ parts: [{ url: "https://example.test/a.exo" }] });
        status("completed", "Done.");
      },
      { streaming, token: "made-up" },
    );
    const files = [{ url: "http://127.0.0.1/in", fileName: "in.csv", contentType: "text/csv" }];
    const { outcome, parts } = callAgent(agent, { files, data: { n: 1 }, metadata: { a: 1 }, token: "made-up" });

    expect(await outcome).toMatchObject({ state: "completed", text: "Done." });
    expect(parts).toMatchObject([
      { name: "Bill", tags: ["data"], jsonType: "boq", metadata: { unit: "m" }, body: { json: { mass: 3 } } },
      { name: "Notes", body: { text: "one" } },
      { name: "Notes", body: { text: "two" } },
      { name: "a.bin", mimeType: "model/stl", body: { bytes: Buffer.from("abc") } },
      { body: { uri: "https://example.test/a.exo" } },
    ]);
    expect(agent.received[0]).toMatchObject({
      parts: [{ text: "go" }, { url: files[0].url, filename: "in.csv", mediaType: "text/csv" }, { data: { n: 1 } }],
      metadata: { a: 1 },
    });
  });

  test("interleaved chunks are joined, with or without a last one", async () => {
    const agent = await start(({ start, artifact, status }) => {
      start();
      status("working", "Half way");
      artifact({ artifactId: "t", name: "log", parts: [{ text: "a" }] });
      artifact({ artifactId: "b", parts: [{ raw: base64("1"), filename: "f" }] });
      artifact({ artifactId: "t", parts: [{ text: "b" }] }, { append: true });
      artifact({ artifactId: "b", parts: [{ raw: base64("2") }] }, { append: true, lastChunk: true });
      status("completed");
    });
    const { outcome, parts, progress } = callAgent(agent);
    await outcome;
    expect(progress).toEqual(["Half way"]);
    expect(parts).toMatchObject([
      { name: "f", body: { bytes: Buffer.from("12") } },
      { name: "log", body: { text: "ab" }, tags: [] },
    ]);
  });

  test("a message without a task is the answer", async () => {
    const { outcome, parts } = callAgent(await start(({ reply }) => reply([{ text: "Hello" }, { data: { a: 1 } }])));
    expect(await outcome).toMatchObject({ state: "completed", text: "Hello" });
    expect(parts).toMatchObject([{ body: { json: { a: 1 } } }]);
  });

  test.each([true, false])("an answer continues the task, and repeats nothing (streaming: %s)", async (streaming) => {
    const agent = await start(
      ({ start, artifact, status, continued, message }) => {
        start();
        artifact({ parts: [{ text: message.parts[0].text }] });
        status(continued ? "completed" : "input-required", continued ? "Thanks" : "How tall?");
      },
      { streaming },
    );
    const asked = await callAgent(agent).outcome;
    expect(asked).toMatchObject({ state: "input-required", text: "How tall?" });
    const { outcome, parts } = callAgent(agent, { text: "3 m", thread: asked.thread });
    expect(await outcome).toMatchObject({ state: "completed", thread: { taskId: asked.thread.taskId } });
    expect(parts).toMatchObject([{ body: { text: "3 m" } }]);
  });

  test("a dropped stream is picked up, and a chunk sent meanwhile is not lost", async () => {
    const dropped = Promise.withResolvers();
    const agent = await start(async ({ start, artifact, status }) => {
      start();
      artifact({ artifactId: "first", parts: [{ text: "whole" }] }, { lastChunk: true });
      artifact({ artifactId: "t", parts: [{ text: "a" }] });
      status("working", "drop");
      await dropped.promise;
      artifact({ artifactId: "t", parts: [{ text: "b" }] }, { append: true });
      await new Promise((resolve) => setTimeout(resolve, 200));
      artifact({ artifactId: "t", parts: [{ text: "c" }] }, { append: true, lastChunk: true });
      status("completed", "Done.");
    });
    const { outcome, parts } = callAgent(agent, { onProgress: () => dropped.resolve(agent.dropConnections()) });
    expect(await outcome).toMatchObject({ state: "completed", text: "Done." });
    expect(parts.map((part) => [part.body.text, part.tags])).toEqual([
      ["whole", []],
      ["abc", []],
    ]);
  });

  test("a file too large for one event is fetched with the task", async () => {
    const bytes = Buffer.alloc(5 * 2 ** 20, 7);
    const agent = await start(({ start, artifact, status }) => {
      start();
      artifact({ parts: [{ raw: bytes.toString("base64") }] });
      status("completed");
    });
    const { outcome, parts } = callAgent(agent);
    await outcome;
    expect(parts.map((part) => part.body.bytes.equals(bytes))).toEqual([true]);
  });

  const stalls = ({ start, artifact, status }) => {
    start();
    artifact({ parts: [{ text: "kept" }] });
    artifact({ artifactId: "t", parts: [{ text: "a" }] });
    artifact({ artifactId: "t", parts: [{ text: "b" }] }, { append: true });
    status("working", "Thinking");
    return forever();
  };
  const kept = [
    { body: { text: "kept" }, tags: [] },
    { body: { text: "ab" }, tags: ["incomplete"] },
  ];

  test("stopping cancels the task and keeps what came", async () => {
    const agent = await start(stalls);
    const stop = new AbortController();
    const { outcome, parts } = callAgent(agent, { signal: stop.signal, onProgress: () => stop.abort() });
    await expect(outcome).rejects.toMatchObject({ name: "AbortError" });
    await expect.poll(() => agent.cancelled, { timeout: 30_000 }).toHaveLength(1);
    expect(parts).toMatchObject(kept);
  });

  test("an agent that dies gives a clear error and keeps what came", async () => {
    const agent = await start(stalls);
    const { outcome, parts } = callAgent(agent, { onProgress: () => agent.close() });
    await expect(outcome).rejects.toThrow("could not be reached");
    expect(parts).toMatchObject(kept);
  });

  test("a silent agent is given up", async () => {
    await expect(callAgent(await start(stalls), { silenceMs: 300 }).outcome).rejects.toThrow("no news for 0.3 seconds");
  });

  test("a wrong token is named as the cause", async () => {
    await expect(callAgent(await start(stalls, { token: "made-up" })).outcome).rejects.toThrow("check its token");
  });
});

describe("a malformed agent", () => {
  async function serving(card, answer) {
    const server = await startHttpServer(async (request, response) => {
      if (request.method === "POST") return answer(response, (await json(request)).id);
      response.end(typeof card === "string" ? card : JSON.stringify(card));
    });
    onTestFinished(server.close);
    return server;
  }
  const card = { name: "Odd", url: "/rpc", capabilities: { streaming: true } };
  const stream = (response) => response.writeHead(200, { "content-type": "text/event-stream" });

  test.each([
    ["<html>", "agent card is not valid"],
    [{ name: "No endpoint" }, "agent card is not valid"],
    [{ name: "Elsewhere", url: "http://other.invalid/rpc" }, "no JSON-RPC or HTTP+JSON endpoint"],
  ])("with the card %j is refused", async (badCard, message) => {
    await expect(connectAgent(await serving(badCard))).rejects.toThrow(message);
  });

  test.each([
    ["junk", (response) => stream(response).end("data: {{\n\n"), "not valid A2A"],
    ["nothing", (response) => stream(response).end(), "not valid A2A"],
    ["a server error", (response) => response.writeHead(500).end("Traceback"), "HTTP status 500"],
    [
      "an error of its own",
      (response, id) =>
        response.end(JSON.stringify({ jsonrpc: "2.0", id, error: { code: -32603, message: "No GPU" } })),
      "No GPU",
    ],
  ])("that answers %s fails clearly", async (_name, answer, message) => {
    await expect(callAgent(await serving(card, answer)).outcome).rejects.toThrow(message);
  });
});
