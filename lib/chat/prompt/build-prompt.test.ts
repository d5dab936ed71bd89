import sharp from "sharp";
import { afterAll, expect, it } from "vitest";
import { beginChat } from "@/test/support/chat";
import { documentFixture } from "@/test/support/inspect-files";
import { startPacedModel } from "@/test/support/paced-model";
import { useTestServer } from "@/test/support/test-server";

let prompt;
const model = await startPacedModel(function* (request) {
  prompt = request;
  yield "OK.";
});
afterAll(() => model.close());
const server = useTestServer(model.env);

async function addModel(settings) {
  const account = { provider: "openai-compatible", baseUrl: model.env.OPENAI_BASE_URL, model: "local" };
  return (await server.admin.post("/api/admin/models", { ...account, capabilities: ["chat"], ...settings })).id;
}
const photo = await sharp({ create: { width: 4000, height: 3000, channels: 3, background: "teal" } })
  .jpeg()
  .toBuffer();

it("gives the catalog, a small text as text, a picture as a picture, and only the name of the rest", async () => {
  const chat = await beginChat(server.admin);
  const files = [
    await server.admin.upload("small.csv", Buffer.from("\ufeffspan;sag\nÅ;3", "utf16le")),
    await server.admin.upload("photo.jpg", photo, { contentType: "image/jpeg" }),
    await server.admin.upload("large.log", "long line\n".repeat(10_000)),
  ];
  await chat.say("Look", { artifactIds: files.map(({ id }) => id) });
  const [system, { content }] = prompt.messages;
  for (const { id } of files) expect(system.content).toContain(id);
  const text = content.map((part) => part.text).join("");
  expect(text).toContain("span;sag\nÅ;3");
  expect(text).toContain("large.log");
  expect(text).not.toContain("long line");
  const [sent, ...others] = content.flatMap((part) => part.image_url?.url ?? []);
  const { width, height } = await sharp(Buffer.from(sent.split(",")[1], "base64")).metadata();
  expect([others.length, width / height, width < 4000]).toEqual([0, 4 / 3, true]);
});

it("gives a document's text with its notes, advice for what cannot be read, and photographs upright", async () => {
  const chat = await beginChat(server.admin);
  const files = [
    await server.admin.upload("deck.pptx", documentFixture("deck.pptx")),
    await server.admin.upload("old.doc", Buffer.alloc(100)),
    await server.admin.upload("turned.jpg", await sharp(photo).resize(80).withMetadata({ orientation: 6 }).toBuffer()),
    await server.admin.upload("photo.heic", documentFixture("photo.heic")),
  ];
  await server.admin.tool("inspect_artifact", { artifactId: files[0].id });
  await chat.say("Look", { artifactIds: files.map(({ id }) => id) });
  const { content } = prompt.messages.at(-1);
  expect(content.map((part) => part.text).join("")).toMatch(/Note: Hidden.*slide 2.*25±2 μm.*Note: .*as DOCX/s);
  const [turned, heic] = content.flatMap((part) => part.image_url?.url ?? []);
  expect(await sharp(Buffer.from(turned.split(",")[1], "base64")).metadata()).toMatchObject({ width: 60, height: 80 });
  expect(heic).toMatch(/^data:image\/jpeg/);
});

it("gives neither pictures nor tools to a model that cannot take them", async () => {
  const chat = await beginChat(server.admin);
  const { id } = await server.admin.upload("photo.jpg", photo, { contentType: "image/jpeg" });
  await chat.say("", { tool: { name: "create_artifact", input: { fileName: "a.md", text: "A" } } });
  await chat.say("Look", { artifactIds: [id], modelId: await addModel() });
  expect(prompt.tools).toBeUndefined();
  expect(JSON.stringify(prompt.messages)).not.toMatch(/base64|tool_calls/);
  expect(JSON.stringify(prompt.messages.at(-1))).toContain("photo.jpg");
});

it("answers although a picture is broken, and tells the model so", async () => {
  const { id } = await server.admin.upload("broken.png", "not a picture", { contentType: "image/png" });
  await (await beginChat(server.admin)).say("Look", { artifactIds: [id] });
  expect(JSON.stringify(prompt.messages.at(-1))).toContain("It cannot be read");
});

it("summarises the oldest whole turns to fit the model", async () => {
  const chat = await beginChat(server.admin);
  const modelId = await addModel({ contextTokens: 4000 });
  for (let turn = 1; turn <= 10; turn++) await chat.say(`Turn ${turn}. ${"word ".repeat(400)}`, { modelId });
  const [, ...history] = prompt.messages;
  expect(history[0].role).toBe("user");
  expect(history.at(-1).content).toMatch(/^Turn 10\./);
  expect(history.length).toBeGreaterThan(2);
  expect(JSON.stringify(prompt.messages).length / 4).toBeLessThan(3000);
  expect(await chat.messages()).toHaveLength(20);
});
