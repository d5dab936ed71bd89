import { describe, expect, it } from "vitest";
import { beginChat } from "@/test/support/chat";
import { startFakeModelServer } from "@/test/support/fake-model-server";
import { startHttpServer } from "@/test/support/http-server";
import { useTestServer } from "@/test/support/test-server";
import { useScriptedModel } from "@/test/support/use-scripted-model";

const model = useScriptedModel();
const server = useTestServer();
const apiKey = "made-up-provider-key";
const settingsFor = (provider, path = "/v1") => ({
  provider,
  baseUrl: model.mock.url + path,
  model: "some-model",
  apiKey,
  capabilities: ["chat", "tools"],
});

describe.each([
  ["openai", "/v1", "/v1/responses"],
  ["openai-compatible", "/v1", "/v1/chat/completions"],
  ["anthropic", "/v1", "/v1/messages"],
  ["google", "/v1beta", "/v1beta/models/some-model:streamGenerateContent"],
])("%s, against aimock", (provider, path, endpoint) => {
  it("passes the connection test", async () => {
    expect(await server.admin.post("/api/admin/models/test", settingsFor(provider, path))).toMatchObject({ ok: true });
  });

  it("calls a tool, and takes that turn back in the next", async () => {
    const { id: modelId } = await server.admin.post("/api/admin/models", settingsFor(provider, path));
    const toolCalls = [{ name: "create_artifact", arguments: JSON.stringify({ fileName: "note.md", text: "Hi" }) }];
    // Gemini ends a tool call with STOP; left alone, aimock sends a reason that Google's SDK does not know.
    model.script("note", [{ toolCalls, ...(provider === "google" && { finishReason: "stop" }) }, "Done."]);
    const chat = await beginChat(server.admin);
    expect(await chat.say("Write a note", { modelId })).toMatchObject({
      text: "Done.",
      artifacts: [{ fileName: "note.md" }],
    });
    expect((await chat.say("Thanks", { modelId })).text).toBe("OK.");
    const { path: called, body } = model.mock.getLastRequest();
    expect(called).toContain(endpoint);
    expect(body.messages.filter(({ role }) => role === "tool")).toHaveLength(1);
  });
});

it("stores a key encrypted, never shows it, and sends it only where it was meant for", async () => {
  const seen = [];
  const provider = await startHttpServer((req, res) => {
    seen.push(req.headers.authorization);
    res
      .writeHead(401, { "content-type": "application/json" })
      .end(JSON.stringify({ error: { message: `Bad key ${apiKey}` } }));
  });
  const settings = { ...settingsFor("openai-compatible"), baseUrl: provider.url };
  const saved = await server.admin.post("/api/admin/models", settings);
  const tested = await server.admin.post("/api/admin/models/test", { ...settings, apiKey: undefined, id: saved.id });
  await provider.close();
  expect(new Set(seen)).toEqual(new Set([`Bearer ${apiKey}`]));
  expect(tested).toMatchObject({ ok: false, message: expect.stringContaining("answered 401") });
  const shown = [
    saved,
    tested,
    await server.admin.get("/api/admin/models"),
    await server.services.db.execute("select * from models"),
  ];
  expect(JSON.stringify(shown)).not.toContain(apiKey);
  await expect(server.admin.patch(`/api/admin/models/${saved.id}`, { baseUrl: model.mock.url })).rejects.toThrow(
    /enter the API key again/,
  );

  const refused = await server.admin.post("/api/admin/models/test", settings);
  expect(refused.message).toContain("ECONNREFUSED");
});

it("adds a model given only its server's address", async () => {
  const local = await startFakeModelServer({
    "/v1/models": {
      data: [
        { id: "bge-m3", owned_by: "vllm" },
        { id: "qwen3-vl", max_model_len: 9000 },
      ],
    },
  });
  const added = await server.admin.post("/api/admin/models", { baseUrl: local.url });
  await expect(server.admin.post("/api/admin/models", { baseUrl: local.url, model: "other" })).rejects.toThrow(
    /^400 .*Its models: qwen3-vl, bge-m3/,
  );
  await local.close();
  expect(added).toMatchObject({
    model: "qwen3-vl",
    baseUrl: `${local.url}/v1`,
    capabilities: ["chat", "tools", "vision"],
  });
});

it("shows others only a model's name and capabilities, with one default", async () => {
  await server.admin.post("/api/admin/models", { ...settingsFor("openai"), label: "Old", isDefault: true });
  const { id } = await server.admin.post("/api/admin/models", {
    ...settingsFor("openai"),
    label: "New",
    isDefault: true,
  });
  const user = await server.admin.addUser();
  expect((await user.get("/api/models")).models.filter(({ isDefault }) => isDefault)).toEqual([
    { id, label: "New", capabilities: ["chat", "tools"], isDefault: true, hasReasoningEffort: false },
  ]);
  await expect(user.get("/api/admin/models")).rejects.toMatchObject({ status: 403 });
});
