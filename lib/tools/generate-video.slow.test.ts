import { json } from "node:stream/consumers";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { mp4, picture } from "@/test/support/channels/media";
import { startFakeVeo } from "@/test/support/fake-veo";
import { startHttpServer } from "@/test/support/http-server";
import { spawnServer } from "@/test/support/spawn-server";
import { testEnvironment } from "@/test/support/test-environment";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();
const video = await mp4({ seconds: 1 });
const patience = { timeout: 40_000, interval: 100 };
let veo;

beforeAll(async () => {
  veo = await startFakeVeo();
  await server.admin.post("/api/admin/models", veo.model);
});
afterAll(() => veo.close());

const reach = (user, id, state) =>
  vi.waitFor(async () => {
    const action = await user.get(`/api/actions/${id}`);
    expect(action).toMatchObject(state);
    return action;
  }, patience);
const startsOf = (prompt) => veo.starts.filter(({ instances }) => instances[0].prompt === prompt);

async function begin(user, input, options) {
  const { action } = await user.tool("generate_video", input, options);
  const start = await vi.waitUntil(() => startsOf(input.prompt).find(({ looks }) => looks > 0), patience);
  return { id: action.id, start };
}

test("a video is a job that tells its progress, outlasts outages, and ends in the conversation", async () => {
  const user = await server.admin.addUser();
  const { id: conversationId } = await user.post("/api/conversations");
  const frame = await user.upload("pier.webp", await picture().webp().toBuffer());
  const input = { prompt: "Waves", artifactId: frame.id, aspectRatio: "9:16", seconds: 4, fileName: "Pier" };
  const options = { conversationId, headers: { "idempotency-key": "waves" } };
  const { id, start } = await begin(user, input, options);
  expect(start).toMatchObject({
    instances: [{ image: { mimeType: "image/png" } }],
    parameters: { aspectRatio: "9:16", durationSeconds: 4 },
  });
  expect((await user.tool("generate_video", input, options)).action.id).toBe(id);
  await reach(user, id, {
    status: "running",
    progress: { message: expect.stringMatching(/^Veo is rendering: \d+ s/) },
  });

  veo.outages.look.push(503);
  veo.outages.download.push(500);
  start.video = video;
  const done = await reach(user, id, { status: "done" });
  const [made] = done.result.artifacts;
  expect(made).toMatchObject({
    fileName: "Pier.mp4",
    contentType: "video/mp4",
    conversationId,
    derivedFrom: [frame.id],
    producerAgentId: "generate_video",
  });
  expect(await user.download(made.id)).toEqual(video);
  expect(JSON.stringify(done)).not.toContain(veo.model.apiKey);
  expect(startsOf("Waves")).toHaveLength(1);
});

test("after kill -9 the job waits for the same video", { timeout: 90_000 }, async () => {
  const env = await testEnvironment();
  let running = await spawnServer(env);
  try {
    await running.admin.post("/api/admin/models", veo.model);
    const { id, start } = await begin(running.admin, { prompt: "Dawn" });
    await running.stop("SIGKILL");
    running = await spawnServer(env);
    start.video = video;
    const { result } = await reach(running.admin, id, { status: "done" });
    expect(await running.admin.download(result.artifacts[0].id)).toEqual(video);
    expect(startsOf("Dawn")).toHaveLength(1);
  } finally {
    await running.stop();
  }
});

test.each([
  [
    "A filtered one",
    { response: { generateVideoResponse: { raiMediaFilteredReasons: ["We can't show real people."] } } },
    "Veo declined to make this. We can't show real people.",
  ],
  ["A failed one", { error: { code: 13, message: "Internal error" } }, "Veo failed: Internal error. Try again."],
])("%s ends in the provider's words", async (prompt, end, message) => {
  const { id, start } = await begin(server.admin, { prompt });
  start.end = end;
  await reach(server.admin, id, { status: "failed", error: { code: "provider_failed", message } });
});

test("a request that the provider refuses costs nothing, and the daily limit holds", async () => {
  const user = await server.admin.addUser();
  await server.admin.patch(`/api/admin/users/${user.id}`, { dailyImageLimit: 1 });
  const fails = async (input, words) =>
    reach(user, (await user.tool("generate_video", input)).action.id, {
      status: "failed",
      error: { message: expect.stringContaining(words) },
    });
  await fails({ prompt: "Too long", seconds: 30 }, "Veo answered 400: The number value for `durationSeconds`");
  const { id } = await begin(user, { prompt: "The one" });
  await fails({ prompt: "One too many" }, "daily limit of 1");
  expect(await user.post(`/api/actions/${id}/reject`)).toMatchObject({ status: "rejected" });
});

test("another's image cannot be the first frame", async () => {
  const frame = await server.admin.upload("a.png", await picture().png().toBuffer());
  const user = await server.admin.addUser();
  await expect(user.tool("generate_video", { prompt: "Mine", artifactId: frame.id })).rejects.toMatchObject({
    status: 404,
  });
});

test("a video that never ends is given up after an hour", async () => {
  const { id } = await begin(server.admin, { prompt: "Endless" });
  server.advanceClock({ minutes: 61 });
  await reach(server.admin, id, {
    status: "failed",
    error: { message: "Veo did not finish in 60 minutes. Try again." },
  });
});

test("Gemini Omni makes a video through the Interactions API, which is fetched once its file is ready", async () => {
  const states = ["PROCESSING", "ACTIVE"];
  let asked;
  const omni = await startHttpServer(async (req, res) => {
    const send = (body) => res.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(body));
    if (req.url === "/files/f1:download?alt=media&key=made-up-key") return res.end(video);
    if (req.url === "/files/f1") return send({ state: states.shift() });
    asked = { path: req.url, ...(await json(req)) };
    const content = [{ type: "video", mime_type: "video/mp4", uri: `${omni.url}/files/f1:download?alt=media` }];
    send({ id: "i1", status: "completed", steps: [{ type: "model_output", content }] });
  });
  const settings = { model: "gemini-omni-1.1-flash", baseUrl: omni.url, apiKey: "made-up-key", isDefault: true };
  const { id: modelId } = await server.admin.post("/api/admin/models", { ...veo.model, ...settings });
  onTestFinished(() => Promise.all([omni.close(), server.admin.delete(`/api/admin/models/${modelId}`)]));

  const frame = await server.admin.upload("pier.png", await picture().png().toBuffer());
  const { action } = await server.admin.tool("generate_video", { prompt: "Gulls", artifactId: frame.id, seconds: 5 });
  const { result } = await reach(server.admin, action.id, { status: "done" });
  expect(await server.admin.download(result.artifacts[0].id)).toEqual(Buffer.from(video));
  expect(states).toEqual([]);
  expect(asked).toMatchObject({
    path: "/interactions",
    response_format: [{ type: "video", delivery: "uri", aspect_ratio: "16:9", duration: "5s" }],
  });
  expect(JSON.stringify(asked.input)).toMatch(/image\/png.*Gulls/);
});
