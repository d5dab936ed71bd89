import { expect, it, onTestFinished } from "vitest";
import { testModel } from "@/lib/chat/test-model";
import { readConfig } from "@/lib/platform/config";
import { builtInTools } from "@/lib/tools/registry";
import { startFakeModelServer } from "@/test/support/fake-model-server";
import { environmentModels } from "../environment-models";
import { reachModel, windowOf } from "../reach-model";

const list = (...data) => ({ "/v1/models": { data } });

async function serve(pages, settings) {
  const fake = await startFakeModelServer(pages);
  onTestFinished(() => fake.close());
  const config = readConfig({ OPENAI_BASE_URL: fake.url, ...settings });
  const models = await environmentModels(config);
  const window = async () => windowOf(await reachModel(config, models[0], new AbortController().signal));
  return { fake, models, window, test: () => testModel(config, models[0], builtInTools) };
}

const servers = {
  Ollama: {
    ...list({ id: "nomic-embed-text:latest", owned_by: "library" }, { id: "qwen", owned_by: "library" }),
    "/api/show": { capabilities: ["completion", "tools"], model_info: { "qwen.context_length": 40_960 } },
    "/api/generate": { done: true },
    "/api/ps": { models: [{ name: "qwen:latest", context_length: 6000 }] },
  },
  "llama.cpp": {
    ...list({ id: "qwen", owned_by: "llamacpp" }),
    "/props": { default_generation_settings: { n_ctx: 6000 }, modalities: { vision: false } },
  },
  "LM Studio": {
    ...list({ id: "plain", owned_by: "organization_owner" }, { id: "qwen" }),
    "/api/v0/models": {
      data: [
        { id: "plain", type: "llm" },
        { id: "qwen", type: "llm", capabilities: ["tool_use"], loaded_context_length: 6000 },
      ],
    },
  },
  vLLM: list({ id: "qwen", owned_by: "vllm", max_model_len: 6000 }),
};

it.each(Object.keys(servers))("needs only the address of a stand-in for %s", async (name) => {
  const { models, window, test } = await serve(servers[name]);
  expect(models[0]).toMatchObject({
    model: "qwen",
    capabilities: ["chat", "tools", ...(name === "vLLM" ? ["vision"] : [])],
  });
  expect(models.flatMap(({ capabilities }) => capabilities)).not.toContain("image_generation");
  expect(await window()).toBe(6000);
  expect(await test()).toEqual({
    ok: true,
    message: expect.stringContaining(`6,000 tokens, says ${name}`),
    warnings: [expect.stringContaining("16384 or more")],
  });
});

it("gives Ollama the model's own temperature, which it would replace with 1", async () => {
  const { fake, test } = await serve({
    ...servers.Ollama,
    "/api/show": { parameters: "top_k    20\ntemperature    0.6" },
  });
  await test();
  expect(fake.requests).toMatchObject([{ temperature: 0.6, top_p: 0.9 }]);
});

it("uses no more of a window than the server has, or than the admin allows", async () => {
  expect(await (await serve(servers.Ollama, { Models__ContextTokens: "128000" })).window()).toBe(6000);
  expect(await (await serve(servers.Ollama, { Models__ContextTokens: "3000" })).window()).toBe(3000);
});

it("asks a proxy for OpenAI's default model through Responses, and through Chat Completions if it has no other", async () => {
  const { fake, models, test } = await serve(list({ id: "babbage-002" }, { id: "gpt-4o" }, { id: "gpt-6.2-sol" }));
  const paths = [];
  fake.answer = (_body, _response, path) =>
    paths.push(path) === 1 ? { status: 404, error: { message: "No" } } : ["OK"];
  expect(models.map(({ model }) => model)).toEqual(["gpt-6.2-sol", "gpt-image-2.6-flare"]);
  expect((await test()).ok).toBe(true);
  expect(paths).toEqual(["/v1/responses", "/v1/chat/completions"]);
  expect(fake.requests[0].store).toBe(false);
});

it.each([
  ["registry.ollama.ai/library/gemma does not support tools", /take Tools off/],
  ["Failed to parse grammar", /cannot take one of the tools/],
  ["This model's maximum context length is 2048 tokens", /set its context length/],
])("fails the test of a model that answers only without tools: %s", async (message, advice) => {
  const { fake, test } = await serve(list({ id: "gemma" }));
  fake.answer = ({ tools, stream }) => (tools && stream ? { status: 400, error: { message } } : ["OK"]);
  expect(await test()).toMatchObject({ ok: false, message: expect.stringMatching(advice) });
});
