import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { portableSchema } from "@/lib/models/wire/portable-schema";
import { inputJsonSchemaOf } from "@/lib/tools/input-json-schema";
import { builtInTools } from "@/lib/tools/registry";
import { beginChat } from "./support/chat";
import { startModelServers, withoutModelServers } from "./support/model-servers";
import { useTestServer } from "./support/test-server";

const WINDOW = 4096;
const asTool = (name, parameters) => ({ type: "function", function: { name, parameters } });
const awkward = {
  anyOf: [
    { properties: { list: { type: "array" }, code: { type: "string", pattern: "^\\d+$", maxLength: 5000 } } },
    {
      properties: {
        anything: { description: "Any value" },
        pair: { type: "array", prefixItems: [{ type: "number" }] },
      },
    },
  ],
};
const everyTool = [
  ...builtInTools.map((tool) => asTool(tool.name, portableSchema(inputJsonSchemaOf(tool)).schema)),
  asTool("mcp__a__b", portableSchema(awkward).schema),
];
/** Longer than the window, so that llama.cpp refuses it after compiling the grammar and before any work. */
const tooLong = [{ role: "user", content: "word ".repeat(WINDOW) }];

// These hold the protocol. Nothing here depends on what the model has to say.
describe.skipIf(withoutModelServers)("on real servers", () => {
  const server = useTestServer();
  let servers;
  beforeAll(async () => {
    servers = await startModelServers();
  });
  afterAll(() => servers?.stop());

  it("llama.cpp compiles every tool's grammar, though not a schema as zod writes it", async () => {
    const llamaCpp = servers["llama.cpp"];
    async function compiles(tools) {
      const logged = llamaCpp.log().length;
      const { error } = await (await llamaCpp.post("/v1/chat/completions", { messages: tooLong, tools })).json();
      await llamaCpp.post("/tokenize", { content: "" });
      return (
        error.type === "exceed_context_size_error" &&
        !/(failed to parse|error parsing) grammar/i.test(llamaCpp.log().slice(logged))
      );
    }
    for (const tool of everyTool) expect(await compiles([tool]), tool.function.name).toBe(true);
    expect(await compiles(everyTool)).toBe(true);
    expect(
      await compiles([
        asTool("raw", { type: "object", properties: { a: { type: "array", items: {}, maxItems: 4000 } } }),
      ]),
    ).toBe(false);
  });

  /** The prompt as the server would give it to the model. */
  async function rendered(name, request) {
    if (name === "llama.cpp") return (await (await servers[name].post("/apply-template", request)).json()).prompt;
    const answer = await servers.Ollama.post("/v1/chat/completions", {
      ...request,
      stream: false,
      _debug_render_only: true,
    });
    return (await answer.json())._debug_info.rendered_template;
  }

  describe.each(["llama.cpp", "Ollama"])("%s", (name) => {
    let model;
    beforeAll(async () => {
      model = await server.admin.post("/api/admin/models", { baseUrl: servers[name].url });
    });

    /** Gives the stored reply. A tiny model may ramble up to the server's limit, loop, or say nothing. */
    async function say(chat, text, more) {
      await chat
        .say(text, { modelId: model.id, ...more })
        .catch((error) => expect(error.message).toMatch(/length limit|kept calling|empty answer/));
      return (await chat.messages()).at(-1);
    }

    it("is set up from its address, and tells its window", async () => {
      expect(model.capabilities).toEqual(["chat", "tools"]);
      const message = expect.stringContaining(`Its window is 4,096 tokens, says ${name}.`);
      expect(await server.admin.post("/api/admin/models/test", model)).toMatchObject({ ok: true, message });
    });

    it("takes every tool's schema", async () => {
      const prompt = await rendered(name, {
        model: model.model,
        messages: [{ role: "user", content: "Hi" }],
        tools: everyTool,
      });
      for (const tool of everyTool) expect(prompt).toContain(tool.function.name);
    });

    it("is given instructions and tools within 40% of the window, by its own tokenizer", async () => {
      const { id } = await server.admin.upload("sales.bin", Buffer.alloc(9));
      const chat = await beginChat(server.admin);
      servers[name].requests.length = 0;
      const chunks = await chat.stream("", {
        json: { text: "Plot it in a PDF", artifactIds: [id], modelId: model.id },
      });
      await expect.poll(() => servers[name].requests.length, { timeout: 60_000 }).toBeGreaterThan(0);
      await server.admin.post(`${chat.base}/stop`);
      await Array.fromAsync(chunks);
      const [request] = servers[name].requests;
      const content = await rendered(name, {
        ...request,
        messages: [request.messages[0], { role: "user", content: "?" }],
      });
      const { tokens } = await (await servers["llama.cpp"].post("/tokenize", { content })).json();
      expect(request.tools.length).toBeGreaterThan(1);
      expect(tokens.length).toBeLessThanOrEqual(WINDOW * 0.4);
    });

    it("calls a tool and is given its result", async () => {
      // Even the smallest model repeats a call that the conversation has shown it.
      const chat = await beginChat(server.admin);
      const tool = { name: "list_artifacts", input: { scope: "conversation" } };
      for (let shown = 0; shown < 3; shown++) await chat.say("List my files.", { tool });
      const { parts } = await say(chat, "List my files.");
      expect(parts.find(({ type }) => type === "tool-list_artifacts")).toMatchObject({ state: "output-available" });
      const request = servers[name].requests.at(-1);
      expect(request.messages.at(-1).role).toBe("tool");
      expect((await rendered(name, request)).match(/The tool returned:/g).length).toBeGreaterThan(3);
    });

    it("keeps a long chat inside the window, so that the server drops nothing", async () => {
      const chat = await beginChat(server.admin);
      servers[name].requests.length = 0;
      for (let turn = 1; turn <= 3; turn++) {
        const readings = Array.from({ length: 70 }, (_, index) => `gauge ${turn}${index}: ${index * 37}.5`);
        const { usage } = await say(chat, `Say OK.\n${readings.join("\n")}`);
        expect(usage).toMatchObject({ windowTokens: WINDOW });
        expect(usage.contextTokens).toBeLessThan(WINDOW * 0.85);
      }
      expect((await chat.messages()).flatMap(({ parts }) => parts.map(({ type }) => type))).toContain("data-summary");
      for (const request of servers[name].requests) {
        const prompt = await rendered(name, request);
        for (const { content } of request.messages) expect(prompt).toContain(content?.trim() ?? "");
      }
    }, 300_000);
  });
});
