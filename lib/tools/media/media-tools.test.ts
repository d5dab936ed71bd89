import { buffer } from "node:stream/consumers";
import { LLMock } from "@copilotkit/aimock";
import sharp from "sharp";
import { afterAll, beforeAll, expect, test } from "vitest";
import { picture } from "@/test/support/channels/media";
import { startHttpServer } from "@/test/support/http-server";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();
const edited = await picture(32, 32, "#0000ff").png().toBuffer();
const mp3 = Buffer.concat([Buffer.of(0xff, 0xfb, 0x90, 0), Buffer.alloc(400)]);
let mock;
let provider;
let answer;
let edits = [];

const addModel = (model, capability, settings) =>
  server.admin.post("/api/admin/models", {
    model,
    capabilities: [capability],
    apiKey: "made-up-key",
    isDefault: true,
    ...settings,
  });
const toolNames = async (user) => (await user.get("/api/tools")).tools.map(({ name }) => name);

beforeAll(async () => {
  mock = await LLMock.create({ host: "127.0.0.1", port: 0 });
  // aimock keeps no uploaded file, and cannot refuse as Google does.
  provider = await startHttpServer(async (req, res) => {
    const body = await buffer(req);
    if (req.url === "/images/edits") edits.push(await new Response(body, { headers: req.headers }).formData());
    const [status, json] = answer ?? [200, { data: [{ b64_json: edited.toString("base64") }] }];
    answer = undefined;
    res.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(json));
  });
});
afterAll(() => Promise.all([mock.stop(), provider.close()]));

test("each tool is offered only once a model has its capability, on a provider that can do it", async () => {
  const media = ["edit_image", "generate_audio", "generate_video"];
  const offered = async () => (await toolNames(server.admin)).filter((name) => media.includes(name));
  expect(await offered()).toEqual([]);
  await expect(server.admin.tool("generate_video", { prompt: "A wave" })).rejects.toThrow(/404.*video_generation/);
  await expect(addModel("sora", "video_generation", { provider: "openai" })).rejects.toThrow(/400.*Pick Google/);
  await expect(addModel("claude", "audio_generation", { provider: "anthropic" })).rejects.toThrow(/400.*no speech/);

  await addModel("painter", "image_generation", { provider: "openai-compatible", baseUrl: provider.url });
  expect(await offered()).toEqual(["edit_image"]);
  await addModel("reader", "audio_generation", { provider: "openai-compatible", baseUrl: `${mock.url}/v1` });
  expect(await offered()).toEqual(["edit_image", "generate_audio"]);
});

test("an edit sends every image in a format that the provider takes, and is the first one's next version", async () => {
  const user = await server.admin.addUser();
  const jpeg = await picture().jpeg().toBuffer();
  const photo = await user.upload("Site photo.JPG", jpeg);
  const scan = await user.upload("logo.tiff", await picture(20, 10).tiff().toBuffer());
  edits = [];
  const input = { artifactIds: [photo.id, scan.id], prompt: `Add the logo from ${scan.publicUrl}` };
  const [made] = (await user.tool("edit_image", input)).artifacts;

  expect(made).toMatchObject({
    fileName: "Site photo.png",
    contentType: "image/png",
    seriesId: photo.seriesId,
    version: 2,
    derivedFrom: [photo.id, scan.id],
  });
  expect(await user.download(made.id)).toEqual(edited);
  expect(await user.download(photo.id)).toEqual(jpeg);
  const [first, second] = edits[0].getAll("image[]");
  expect([first.type, Buffer.from(await first.bytes())]).toEqual(["image/jpeg", jpeg]);
  expect(await sharp(await second.bytes()).metadata()).toMatchObject({ format: "png", width: 20 });
  expect([...new Set(edits[0].keys())].sort()).toEqual(["image[]", "model", "prompt"]);
  expect(edits[0].get("prompt")).not.toContain("token=");
});

test("a project's viewer gets a file of their own, and an outsider or a file that is no image gets nowhere", async () => {
  const [owner, viewer, outsider] = await Promise.all([1, 2, 3].map(() => server.admin.addUser()));
  const { id: projectId } = await owner.post("/api/projects", { name: "Bridges" });
  await owner.post(`/api/projects/${projectId}/members`, { email: viewer.email, role: "viewer" });
  const photo = await owner.upload("photo.png", await picture().png().toBuffer(), { projectId });
  const edit = (user, ...artifactIds) => user.tool("edit_image", { artifactIds, prompt: "At dusk" });

  expect((await edit(viewer, photo.id)).artifacts[0]).toMatchObject({
    version: 1,
    projectId: null,
    derivedFrom: [photo.id],
  });
  edits = [];
  await expect(edit(outsider, photo.id)).rejects.toMatchObject({ status: 404 });
  await expect(edit(owner, photo.id, (await owner.upload("notes.txt", "x")).id)).rejects.toThrow(
    /422.*"notes.txt".*cannot be read/,
  );
  await expect(edit(owner, ...Array(17).fill(photo.id))).rejects.toThrow(/400.*limit of 16 images/);
  expect(edits).toEqual([]);
});

test("a refused edit gives the provider's words, and costs none of the day's images", async () => {
  const user = await server.admin.addUser();
  await server.admin.patch(`/api/admin/users/${user.id}`, { dailyImageLimit: 1 });
  const input = { artifactIds: [(await user.upload("a.png", edited)).id], prompt: "At dusk" };
  answer = [400, { error: { code: "moderation_blocked", message: "Your request was rejected by the safety system." } }];
  await expect(user.tool("edit_image", input)).rejects.toThrow(
    /painter answered 400: Your request was rejected by the safety system\.$/,
  );
  await user.tool("edit_image", input);
  await expect(user.tool("edit_image", input)).rejects.toMatchObject({ status: 429 });
});

test("an OpenAI-compatible server reads a text into an MP3", async () => {
  mock.onSpeech("Welcome aboard", { audio: mp3.toString("base64") });
  const [made] = (await server.admin.tool("generate_audio", { text: "Welcome aboard", fileName: "Greeting.wav" }))
    .artifacts;
  expect(made).toMatchObject({ fileName: "Greeting.mp3", contentType: "audio/mpeg", description: "Welcome aboard" });
  expect(await server.admin.download(made.id)).toEqual(mp3);
  await expect(server.admin.tool("generate_audio", { text: "a".repeat(4097) })).rejects.toThrow(
    /400.*limit of 4,096 characters/,
  );
});

test("Google's bare samples become a WAV", async () => {
  await addModel("gemini-3.8-flash-tts", "audio_generation", { provider: "google", baseUrl: `${mock.url}/v1beta` });
  const audio = { b64Json: Buffer.alloc(4800).toString("base64"), contentType: "audio/L16;rate=24000" };
  mock.prependFixture({ match: { userMessage: "Good morning" }, response: { audio } });
  const [made] = (await server.admin.tool("generate_audio", { text: "Good morning" })).artifacts;
  expect(made).toMatchObject({ fileName: "speech.wav", contentType: "audio/wav", sizeBytes: 4844 });
  expect((await server.admin.download(made.id)).toString("latin1", 8, 12)).toBe("WAVE");
});

test.each([
  [{ promptFeedback: { blockReason: "PROHIBITED_CONTENT" } }, "prohibited content"],
  [{ candidates: [{ finishReason: "SAFETY" }] }, "safety"],
])("Google's refusal %j is put into words", async (refusal, reason) => {
  await addModel("Voice", "audio_generation", { provider: "google", baseUrl: provider.url });
  answer = [200, refusal];
  await expect(server.admin.tool("generate_audio", { text: "Hello" })).rejects.toThrow(
    `Voice declined to make this. Its reason is "${reason}".`,
  );
});

test("a conversation's generated images are numbered on", async () => {
  await addModel("numbering", "image_generation", { provider: "openai", baseUrl: provider.url });
  const { id } = await server.admin.post("/api/conversations");
  const make = async () =>
    (await server.admin.post(`/api/tools/generate_image?conversationId=${id}`, { prompt: "A fox" })).artifacts[0]
      .fileName;
  expect([await make(), await make()]).toEqual(["generated-1.png", "generated-2.png"]);
});
