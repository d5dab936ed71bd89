import { afterAll, beforeEach, describe, expect, it } from "vitest";
import { beginChat } from "@/test/support/chat";
import { callOf, startFakeModelServer } from "@/test/support/fake-model-server";
import { makeZip } from "@/test/support/make-office";
import { makePdf } from "@/test/support/make-pdf";
import { addPerson, addProject } from "@/test/support/people";
import { useTestServer } from "@/test/support/test-server";
import { estimateTokens } from "./prompt/estimate-tokens";

const fake = await startFakeModelServer();
afterAll(() => fake.close());
beforeEach(() => Object.assign(fake, { requests: [], answer: () => ["OK."] }));
const server = useTestServer({ Models__TimeoutSeconds: "3" });

/** A chat with a model of its own, so that it learns nothing from another test's. */
async function chatWith({ model = crypto.randomUUID(), ...settings } = {}) {
  const account = { provider: "openai-compatible", baseUrl: `${fake.url}/v1`, label: "Local", model };
  const { id: modelId } = await server.admin.post("/api/admin/models", {
    ...account,
    capabilities: ["chat", "tools"],
    ...settings,
  });
  const chat = await beginChat(server.admin);
  const parts = async (type) =>
    (await chat.messages()).flatMap((message) => message.parts.filter((part) => part.type === type));
  return { ...chat, modelId, parts, say: (text, more) => chat.say(text, { modelId, ...more }) };
}
const tokensOf = ({ messages, tools = [] }) =>
  estimateTokens(messages.map(({ content }) => content).join() + JSON.stringify(tools));
const isSummary = ({ messages }) => messages[0].content.startsWith("You keep notes");
const namesIn = ({ tools }) => tools.map((tool) => tool.function.name);
const note = { fileName: "a.md", text: "A" };

describe("the window", () => {
  it("pages through a file without a gap, inside 4,096 tokens at every step", async () => {
    const text = Array.from({ length: 2200 }, (_, index) => `clause ${index}`).join("\n");
    const { id } = await server.admin.upload("long.txt", text, { contentType: "text/plain" });
    let read = "";
    fake.answer = ({ messages }) => {
      const page = messages.at(-1).role === "tool" ? JSON.parse(messages.at(-1).content) : { text: "", nextOffset: 0 };
      read += page.text;
      return read.length > 12_000
        ? ["Read."]
        : [callOf("inspect_artifact", { artifactId: id, offset: page.nextOffset })];
    };
    const chat = await chatWith({ contextTokens: 4096 });
    expect((await chat.say("Read it all", { artifactIds: [id] })).text).toBe("Read.");
    expect(read).toBe(text.slice(0, read.length));
    expect(Math.max(...fake.requests.map(tokensOf))).toBeLessThan(4096 * 0.8);
  });

  it("summarises the start, says so, and forgets the summary with the messages that an edit replaces", async () => {
    fake.answer = (request) => (isSummary(request) ? ["<think>Hm</think>The user is Ada."] : ["OK."]);
    const chat = await chatWith({ contextTokens: 4096 });
    for (let turn = 1; turn <= 7; turn++) await chat.say(`Turn ${turn}. ${"word ".repeat(400)}`);
    expect(fake.requests.find(isSummary).messages[1].content).toContain("Turn 1.");
    expect(fake.requests.at(-1).messages[0].content).toContain("The user is Ada.");
    expect((await chat.parts("data-summary")).map(({ data }) => data.text)).toEqual(["The user is Ada."]);
    await chat.say("Anew", { replaces: (await chat.messages())[2].id });
    expect(fake.requests.at(-1).messages[0].content).not.toContain("Ada");
  });

  it.each([
    ["names", "This model's maximum context length is 5000 tokens."],
    ["does not name", "Your input exceeds the context window of this model."],
  ])("shortens and goes on when the provider refuses and %s its limit", async (_, message) => {
    fake.answer = (request) => (tokensOf(request) > 5000 ? { status: 400, error: { message } } : ["OK."]);
    const chat = await chatWith();
    for (let turn = 1; turn <= 4; turn++) expect((await chat.say("word ".repeat(1200))).text).toBe("OK.");
    expect((await chat.messages()).at(-1).usage.windowTokens).toBeLessThan(8000);
  });

  it("says once that standing instructions were shortened, and keeps the start and end of each", async () => {
    const { modelId } = await chatWith({ contextTokens: 4096 });
    const ada = await addPerson(server, { name: "Ada", instructions: `Be brief. ${"word ".repeat(780)}Use SI.` });
    const projectId = await addProject(ada);
    await ada.patch(`/api/projects/${projectId}`, { instructions: `Cite. ${"term ".repeat(1500)}In French.` });
    const chat = await beginChat(ada, { projectId });
    for (const text of ["One", "Two"]) await chat.say(text, { modelId });
    expect(fake.requests[1].messages[0].content).toMatch(/Ada.*Be brief.*Use SI.*"Bridge".*Cite\..*In French/s);
    const notices = (await chat.messages()).flatMap(({ parts }) => parts.filter(({ type }) => type === "data-notice"));
    expect(notices).toMatchObject([{ data: { message: expect.stringContaining("instructions are too long") } }]);
  });

  it("says so when a message is too long by itself", async () => {
    const chat = await chatWith({ contextTokens: 4096 });
    await chat.say(`Start. ${"word ".repeat(9000)} The end?`);
    expect(fake.requests[0].messages[1].content).toMatch(/^Start\..*left out.*The end\?$/s);
    expect(await chat.parts("data-notice")).toMatchObject([{ data: { message: expect.stringContaining("too long") } }]);
  });

  it("gives the calls that an agent made before the first message", async () => {
    const chat = await chatWith();
    const { id } = await server.admin.post("/api/conversations", { kind: "session" });
    await server.admin.tool("create_artifact", note, { conversationId: id });
    await server.admin.say(id, "What was done?", { modelId: chat.modelId });
    expect(fake.requests[0].messages.map(({ role }) => role).join()).toBe("system,user,assistant,tool,assistant,user");
  });

  it("records the reply's tokens and window", async () => {
    fake.answer = ({ messages }) => (messages.length === 2 ? [callOf("create_artifact", note)] : ["Done."]);
    const chat = await chatWith({ contextTokens: 32_000 });
    await chat.say("Go");
    const tokens = { inputTokens: 240, cachedTokens: 0, outputTokens: 10, contextTokens: 125, windowTokens: 32_000 };
    expect((await chat.messages()).at(-1).usage).toEqual({ model: "Local", ...tokens });
  });
});

describe("tools", () => {
  it("loads a tool that the model asks for, and runs one that it only knows by name", async () => {
    const steps = [[callOf("find_tools", { query: "zip archive" })], [callOf("create_artifact", note)], ["Done."]];
    fake.answer = () => steps.shift();
    const chat = await chatWith({ contextTokens: 4096 });
    expect((await chat.say("Hallo")).artifacts).toMatchObject([{ fileName: "a.md" }]);
    expect(namesIn(fake.requests[0])).toEqual(["find_tools"]);
    expect(namesIn(fake.requests[1])).toContain("generate_zip");
    expect(await chat.parts("tool-find_tools")).toEqual([]);
  });

  it("answers input that is not JSON, and stops a model that repeats itself", async () => {
    const broken = callOf("create_artifact", {});
    broken.tool_calls[0].function.arguments = '{"fileName": "a';
    fake.answer = ({ tool_choice }) => (tool_choice === "none" ? ["I cannot."] : [broken]);
    expect((await (await chatWith()).say("Go")).text).toBe("I cannot.");
    expect(fake.requests).toHaveLength(4);
    expect(fake.requests[1].messages.at(-1).content).toContain("not valid JSON");
  });
});

describe("history", () => {
  it.each([
    [["<th", "ink>Let me ", "see.</", "think>\n\n", "Four."], "Let me see.", "Four."],
    [["Let me see.\n</think>\n\n", "Four."], "Let me see.", "Four."],
    [["<", "b> and `<think>` are tags."], undefined, "<b> and `<think>` are tags."],
  ])("keeps the reasoning in %j apart from the answer", async (deltas, reasoning, answer) => {
    fake.answer = () => deltas;
    const chat = await chatWith();
    expect((await chat.say("2+2?")).text).toBe(answer);
    expect((await chat.parts("reasoning"))[0]?.text).toBe(reasoning);
    await chat.say("Thanks");
    expect(fake.requests[1].messages[2]).toEqual({ role: "assistant", content: answer });
  });

  it("puts an answer between two questions after a failed reply", async () => {
    const chat = await chatWith();
    fake.answer = () => ({ status: 400, error: { message: "No" } });
    await expect(chat.say("One")).rejects.toThrow(/answered 400/);
    fake.answer = () => ["OK."];
    await chat.say("Two");
    expect(fake.requests.at(-1).messages.map(({ role }) => role)).toEqual(["system", "user", "assistant", "user"]);
  });

  it("gives DeepSeek its reasoning back, and call ids that suit any provider", async () => {
    const steps = [
      [{ reasoning_content: "A note." }, callOf("create_artifact", note, "functions.create:0")],
      ["Done."],
      ["OK."],
    ];
    fake.answer = () => steps.shift();
    const chat = await chatWith({ model: "deepseek-v4" });
    await chat.say("Go");
    await chat.say("Thanks");
    for (const { messages } of fake.requests.slice(1)) expect(messages[2].reasoning_content).toBe("A note.");
    const [, , call, result] = fake.requests[2].messages;
    expect([call.tool_calls[0].id, result.tool_call_id]).toEqual([
      expect.stringMatching(/^[a-z\d]{9}$/),
      call.tool_calls[0].id,
    ]);
  });

  it("gives OpenRouter its reasoning_details back", async () => {
    const piece = (more) => ({ reasoning_details: [{ type: "reasoning.text", index: 0, ...more }] });
    const sealed = { type: "reasoning.encrypted", data: "abc", id: "call_0" };
    const first = [
      piece({ text: "A " }),
      piece({ text: "note" }),
      piece({ signature: "s" }),
      { reasoning_details: [sealed] },
    ];
    fake.answer = ({ messages }) => (messages.length === 2 ? [...first, callOf("create_artifact", note)] : ["Done."]);
    await (await chatWith()).say("Go");
    expect(fake.requests[1].messages[2].reasoning_details).toEqual([
      { type: "reasoning.text", index: 0, text: "A note", signature: "s" },
      sealed,
    ]);
  });

  it("marks Anthropic's stable instructions and its last message for caching", async () => {
    fake.answer = () => ({ status: 400, error: { type: "x", message: "No" } });
    await expect((await chatWith({ provider: "anthropic" })).say("Hello")).rejects.toThrow();
    const [{ system, messages }] = fake.requests;
    expect([...system, ...messages[0].content].map((block) => block.cache_control?.type)).toEqual([
      "ephemeral",
      undefined,
      "ephemeral",
    ]);
  });
});

describe("waiting and failing", () => {
  it("says that it is still waiting, then gives up once, at the stated limit", async () => {
    fake.answer = () => undefined;
    const chat = await chatWith();
    const chunks = await Array.fromAsync(await chat.stream("", { json: { text: "Hello", modelId: chat.modelId } }));
    expect(chunks.find(({ type }) => type === "data-waiting").data.message).toBe(
      "Still waiting for Local. It has up to 3 seconds.",
    );
    expect(chunks.at(-1).messageMetadata.error.message).toMatch(/^Local sent nothing for 3 seconds/);
    expect(fake.requests).toHaveLength(1);
  });

  it.each(["destroy", "end"])("calls a stream that stops by %s a lost connection, and keeps its text", async (stop) => {
    fake.answer = (_, response) => {
      response.writeHead(200, { "content-type": "text/event-stream" });
      response.write('data: {"choices":[{"delta":{"content":"Half"}}]}\n\n', () =>
        setTimeout(() => response[stop](), 200),
      );
    };
    const chat = await chatWith();
    await expect(chat.say("Hello")).rejects.toThrow(/The connection to Local was lost/);
    expect((await chat.parts("text")).at(-1).text).toBe("Half");
  });
});

describe("a small model's slips", () => {
  it("are mended where they have one meaning, and the reply keeps the mended call", async () => {
    const { id } = await server.admin.upload("site.zip", await makeZip({ "pump.txt": "On." }));
    const input = { artifact_id: "site.zip", limit: 0, encoding: "UTF-8" };
    fake.answer = ({ messages }) => (messages.length === 2 ? [callOf("inspect_artifact", input)] : ["Done."]);
    const chat = await chatWith();
    await chat.say("Look", { artifactIds: [id] });
    expect(await chat.parts("tool-inspect_artifact")).toMatchObject([
      { input: { artifactId: id }, output: { entries: [{ name: "pump.txt" }] } },
    ]);
  });

  it("include Markdown in a document that it does not declare", async () => {
    const input = { title: "Notice", body: "## Gate\n\nIt closes **early**.", format: "docx" };
    fake.answer = ({ messages }) => (messages.length === 2 ? [callOf("generate_document", input)] : ["Done."]);
    const chat = await chatWith();
    await chat.say("Write");
    const [{ output }] = await chat.parts("tool-generate_document");
    const { text } = await server.admin.tool("inspect_artifact", { artifactId: output.artifacts[0].id });
    expect(text).toMatch(/^#+ Gate$/m);
    expect(text).not.toContain("\\");
  });

  it("make no second file when the same call is repeated", async () => {
    fake.answer = ({ tool_choice }) => (tool_choice === "none" ? ["Done."] : [callOf("create_artifact", note)]);
    const chat = await chatWith();
    await chat.say("Save");
    expect((await chat.messages())[1].artifacts).toHaveLength(1);
    expect(fake.requests.findLast(({ tools }) => tools).messages.at(-1).content).toContain("Do not repeat it");
  });

  it("end after five failed steps in a row, however they differ", async () => {
    fake.answer = ({ messages, tool_choice }) =>
      tool_choice === "none" ? ["I cannot."] : [callOf("inspect_artifact", { artifactId: String(messages.length) })];
    const chat = await chatWith();
    expect((await chat.say("Look")).text).toBe("I cannot.");
    expect(await chat.parts("tool-inspect_artifact")).toHaveLength(5);
  });
});

describe("an attachment that is too long to be given", () => {
  const questionOf = () => fake.requests.findLast(({ tools }) => tools).messages.at(-1).content;

  it("comes with a table's columns and with what its reading left out", async () => {
    const { id } = await server.admin.upload("orders.csv", `site,load\n${"Pier,2.5\n".repeat(4000)}Total,10000`);
    await (await chatWith()).say("Sum it", { artifactIds: [id] });
    expect(questionOf()).toContain('Table "orders", 4000 rows: "site" VARCHAR, "load" DOUBLE');
    expect(questionOf()).toMatch(/\[Note: The rows from "Total".*content is not shown/s);
  });

  it("comes with the passages that match the question, in a small window only", async () => {
    const pages = Array.from({ length: 90 }, (_, page) =>
      page === 84 ? ["The termination fee is 7350 euros."] : Array(12).fill("The tenant keeps all in order."),
    );
    const { id } = await server.admin.upload("lease.pdf", makePdf(pages));
    const ask = async (settings) =>
      (await chatWith(settings)).say('What is the "early termination" fee?', { artifactIds: [id] });
    await server.admin.tool("inspect_artifact", { artifactId: id });
    await ask({ contextTokens: 4096 });
    expect(questionOf()).toContain(`link="artifact:${id}#page=85">\nThe termination fee is 7350 euros.`);
    await ask({ contextTokens: 12_000 });
    expect(questionOf()).not.toContain("7350");
  });
});
