import { randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startHttpServer } from "../support/http-server";

const TOKEN = "made-up-token";

/** Plays Vitrine: it notes each request, and gives the vector's `answers` in turn, then new ids. */
async function startRecorder(answers = []) {
  const calls = [];
  const keys = [];
  const server = await startHttpServer(async (request, response) => {
    const url = new URL(request.url, "http://localhost");
    if (url.pathname === "/api/health") return response.end("{}");
    expect(request.headers.authorization).toBe("Bearer task-token");
    const body = await text(request);
    const isJson = url.pathname === "/api/task/artifacts";
    const { details, ...query } = Object.fromEntries(url.searchParams);
    const call = {
      to: `${request.method} ${url.pathname}`,
      ...query,
      ...(details && { details: JSON.parse(details) }),
    };
    keys.push(request.headers["idempotency-key"]);
    const isRepeat = keys.at(-1) && keys.at(-1) === keys.at(-2);
    calls.push({ ...call, ...(body && { body: isJson ? JSON.parse(body) : body }), ...(isRepeat && { isRepeat }) });
    const { status = 200, json = { artifact_id: `id-${calls.length}` }, raw } = answers[calls.length - 1] ?? {};
    response.writeHead(status).end(raw ?? JSON.stringify(json));
  });
  onTestFinished(server.close);
  return { ...server, calls };
}

const post = (url, body, headers) =>
  fetch(url, {
    method: "POST",
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, ...body }),
    headers: { "content-type": "application/json", "a2a-version": "1.0", authorization: `Bearer ${TOKEN}`, ...headers },
  });

/** An event without its ids and times: a status as a line, an artifact as it is. */
function summarise({ task, statusUpdate, artifactUpdate }) {
  const { state, message } = (task ?? statusUpdate)?.status ?? {};
  if (state) return [state.replace("TASK_STATE_", ""), ...(message?.parts ?? []).map(({ text }) => text)].join(": ");
  const { artifactId: _, metadata = {}, ...artifact } = artifactUpdate.artifact;
  const flags = ["append", "lastChunk"].filter((flag) => artifactUpdate[flag]).map((flag) => [flag, true]);
  return { ...artifact, ...(Object.keys(metadata).length > 0 && { metadata }), ...Object.fromEntries(flags) };
}

async function eventsOf(response) {
  const lines = (await response.text()).split(/\r?\n/).filter((line) => line.startsWith("data:"));
  return lines.map((line) => JSON.parse(line.slice(5)).result);
}

/** Holds one kit to vectors.json. `start({ token, env })` gives the `url` and `close` of its scripted agent. */
export function checkVectors(start) {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), "vitrine-wire-")));
  const source = readFileSync(new URL("vectors.json", import.meta.url), "utf8").replaceAll("$FOLDER", folder);
  const { files, modifiedSeconds, vectors } = JSON.parse(source);
  let agent;
  beforeAll(async () => {
    for (const [name, content] of Object.entries(files)) {
      const file = path.join(folder, name);
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, content);
      utimesSync(file, modifiedSeconds, modifiedSeconds);
    }
    const env = {
      PROMETHEUS_ARTIFACT_CACHE_DIR: path.join(folder, "cache"),
      PROMETHEUS_ARTIFACT_FILE_ALLOWED_ROOTS: path.join(folder, "runs"),
    };
    agent = await start({ token: TOKEN, env });
  });
  afterAll(async () => {
    await agent?.close();
    rmSync(folder, { recursive: true });
  });

  test.each(vectors.map((vector) => [vector.name, vector]))("%s", async (_name, { turns, vitrine }) => {
    const recorder = vitrine && (await startRecorder(vitrine.answers));
    const metadata = recorder && { vitrine: { baseUrl: recorder.url, token: "task-token" } };
    let ids = {};
    for (const { text = "go", parts = [], data, events } of turns) {
      const message = {
        ...ids,
        messageId: randomUUID(),
        role: "ROLE_USER",
        parts: [{ text }, ...parts, { data }],
        metadata,
      };
      const seen = await eventsOf(await post(agent.url, { method: "SendStreamingMessage", params: { message } }));
      const { taskId, contextId } = seen.at(-1).statusUpdate;
      ids = { taskId, contextId };
      const expected = events.map((event) => (event.matches ? expect.stringMatching(event.matches) : event));
      expect(seen.map(summarise)).toEqual(expected);
    }
    expect(recorder?.calls).toEqual(vitrine?.calls);
  });

  test("a caller of protocol 0.3 is answered in it", async () => {
    const parts = [{ kind: "data", data: { steps: [{ return: { a: 1 } }] } }];
    const message = { kind: "message", messageId: randomUUID(), role: "user", parts };
    const response = await post(agent.url, { method: "message/send", params: { message } }, { "a2a-version": "0.3" });
    expect((await response.json()).result).toMatchObject({
      status: { state: "completed" },
      artifacts: [{ parts: [{ kind: "data", data: { a: 1 } }] }],
    });
  });

  test("only the card is open: calls need the token and JSON, and tasks are never listed", async () => {
    const card = await (await fetch(`${agent.url}/.well-known/agent-card.json`)).json();
    expect(card).toMatchObject({ name: "scripted", url: `${agent.url}/`, capabilities: { streaming: true } });
    const list = { method: "ListTasks", params: {} };
    expect((await post(agent.url, list, { authorization: "Bearer wrong" })).status).toBe(401);
    expect((await post(agent.url, list, { "content-type": "text/plain" })).status).toBe(415);
    expect(await (await post(agent.url, list)).json()).toMatchObject({ error: { code: -32004 } });
  });
}
