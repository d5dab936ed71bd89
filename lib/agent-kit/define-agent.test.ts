import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { ClientFactory } from "a2a-sdk-0.3/client";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { callAgent } from "../../test/support/call-agent";
import { startFakeDeepLynx } from "../../test/support/fake-deeplynx";
import { startHttpServer } from "../../test/support/http-server";
import { defineAgent } from "./define-agent";

const folder = realpathSync(mkdtempSync(path.join(tmpdir(), "vitrine-kit-")));
afterAll(() => rmSync(folder, { recursive: true }));

async function start(run, { env, ...options } = {}) {
  const agent = defineAgent({ name: "test", skills: [{ name: "Test" }], run });
  const server = await agent.listen({
    env: { PROMETHEUS_ARTIFACT_CACHE_DIR: path.join(folder, "cache"), ...env },
    ...options,
  });
  onTestFinished(server.close);
  return server;
}

test("a returned object becomes a JSON artifact, also for the SDK's 0.3 client", async () => {
  const agent = await start(({ message }) => ({ echo: message }));
  const client = await new ClientFactory().createFromUrl(agent.url);
  const message = { kind: "message", messageId: "1", role: "user", parts: [{ kind: "text", text: "hi" }] };
  expect(await client.sendMessage({ message })).toMatchObject({
    status: { state: "completed" },
    artifacts: [{ parts: [{ kind: "data", data: { echo: "hi" } }] }],
  });
});

test("without a credential, a file travels in chunks, even when run does not wait for it", async () => {
  const bytes = randomBytes(2.5 * 2 ** 20);
  writeFileSync(path.join(folder, "big.zip"), bytes);
  const { outcome, parts } = callAgent(
    await start(({ sendFile }) => void sendFile({ path: path.join(folder, "big.zip") })),
  );
  await outcome;
  expect(parts.map((part) => [part.name, part.mimeType, part.body.bytes.equals(bytes)])).toEqual([
    ["big.zip", "application/zip", true],
  ]);
});

test("a throw fails the task with its message, and what was sent stays", async () => {
  const { outcome, parts } = callAgent(
    await start(async ({ sendTextArtifact }) => {
      await sendTextArtifact({ text: "so far" });
      throw new Error("The mesh is inverted.");
    }),
  );
  expect(await outcome).toMatchObject({ state: "failed", text: "The mesh is inverted." });
  expect(parts).toHaveLength(1);
});

test("cancelling aborts the signal that run was given", async () => {
  const aborted = Promise.withResolvers();
  const agent = await start(async ({ signal, sendStatusUpdate }) => {
    await sendStatusUpdate({ message: "Started" });
    aborted.resolve(await once(signal, "abort"));
  });
  const stop = new AbortController();
  await expect(callAgent(agent, { signal: stop.signal, onProgress: () => stop.abort() }).outcome).rejects.toThrow();
  await aborted.promise;
});

test("with a token set, callers need it", async () => {
  const agent = await start(() => "Hello", { token: "made-up" });
  await expect(callAgent(agent, { token: "wrong" }).outcome).rejects.toThrow("401");
  expect(await callAgent(agent, { token: "made-up" }).outcome).toMatchObject({ text: "Hello" });
});

test("getArtifactFilePath gives a path for every shape of entry, and keeps to the allowed roots", async () => {
  const web = await startHttpServer((_request, response) => response.end("from the web"));
  const deepLynx = await startFakeDeepLynx({ 3: "from DeepLynx" });
  onTestFinished(() => Promise.all([web.close(), deepLynx.close()]));
  mkdirSync(path.join(folder, "runs"));
  writeFileSync(path.join(folder, "runs/a.e"), "in place");
  writeFileSync(path.join(folder, "outside.e"), "private");

  const artifacts = [
    { json_body: { é: 1 } },
    { text_body: "héllo" },
    { uri: `${web.url}/a.csv` },
    { uri: "deeplynx://organizations/1/projects/2/items/3", name: "mesh.exo" },
    { uri: `file://${folder}/runs/a.e` },
    { uri: `file://${folder}/outside.e` },
  ].map((entry, index) => ({ ...entry, artifact_id: String(index) }));
  const env = {
    PROMETHEUS_ARTIFACT_FILE_ALLOWED_ROOTS: path.join(folder, "runs"),
    Artifacts__AllowedPrivateHosts: web.host,
    DeepLynx__BaseUrl: deepLynx.settings.baseUrl,
    DeepLynx__ApiKey: deepLynx.settings.apiKey,
    DeepLynx__ApiSecret: deepLynx.settings.apiSecret,
  };
  const read = (file) => [path.extname(file), readFileSync(file, "utf8")];
  const agent = await start(
    ({ artifacts, getArtifactFilePath }) =>
      Promise.all(artifacts.map((entry) => getArtifactFilePath(entry.artifact_id).then(read, (error) => error.code))),
    { env },
  );
  const { outcome, parts } = callAgent(agent, { data: { artifacts } });
  await outcome;
  expect(parts[0].body.json).toEqual([
    [".json", '{\n  "é": 1\n}'],
    [".txt", "héllo"],
    [".csv", "from the web"],
    [".exo", "from DeepLynx"],
    [".e", "in place"],
    "forbidden",
  ]);
});
