import * as fc from "fast-check";
import { expect, it } from "vitest";
import { providerMessages } from "@/lib/models/wire/provider-messages";
import { builtInTools } from "@/lib/tools/registry";
import { budgetOf, createPrompt } from "./build-prompt";
import { estimateTokens } from "./estimate-tokens";
import { standingInstructions } from "./instructions";
import { createToolbox } from "./offer-tools";
import { boundResult } from "./shorten-step";

const model = { provider: "openai-compatible", model: "mistral", baseUrl: null, lessons: { refusedTools: new Set() } };
const stable = standingInstructions(new Date(), { hasFiles: true, hasTools: true });
const image = { type: "file", mediaType: "image/png", data: "" };
const textPart = (text) => ({ type: "text", text });

const length = fc.oneof({ weight: 6, arbitrary: fc.nat(30) }, fc.nat(600), fc.nat(6000));
const text = fc
  .tuple(fc.constantFrom("word ", "3.14,", "橋の点検", "🌉", '"\\\n', "aZ9+/"), length)
  .map(([piece, count]) => piece.repeat(count));
const rows = length.map((count) => Array.from({ length: count >> 2 }, (_, index) => [index, "steel"]));
const output = fc.oneof(
  fc.record({ text, rows, offset: fc.nat(9) }).map((value) => ({ type: "json", value })),
  length.map((count) => ({ type: "json", value: { ...Array(count >> 2).fill(1) } })),
  text.map((value) => ({ type: "error-text", value })),
);
const call = fc.record({ id: fc.uuid(), input: fc.record({ body: text }), output });
const step = fc
  .record({ said: text, calls: fc.array(call, { maxLength: 3 }), pictures: fc.constantFrom(0, 0, 0, 1, 12) })
  .map(({ said, calls, pictures }) => ({
    content: [
      textPart(said),
      ...calls.map(({ id, input }) => ({ type: "tool-call", toolCallId: id, toolName: "t", input })),
    ],
    results: calls.map(({ id, output }) => ({ type: "tool-result", toolCallId: id, toolName: "t", output })),
    images: calls.length > 0 ? Array(pictures).fill(image) : [],
  }));
const file = fc.oneof(text.map(textPart), fc.constant(image)).map((content) => [textPart("[Attached]"), content]);
const turn = fc.record({
  question: text,
  files: fc.array(file, { maxLength: 2 }),
  steps: fc.array(step, { maxLength: 3 }),
});

/** Counts what is sent, by a way of its own. */
function sentTokens({ instructions, tools, turns }) {
  const parts = providerMessages(model, turns).flatMap(({ content }) =>
    Array.isArray(content) ? content : textPart(content),
  );
  const tokensOf = (value) => estimateTokens(typeof value === "string" ? value : JSON.stringify(value));
  const each = parts.map((part) =>
    part.type === "file" ? 1600 : 4 + tokensOf(part.text ?? part.input ?? part.output.value),
  );
  return each.reduce((a, b) => a + b, tokensOf(instructions.stable + instructions.changing) + tokensOf(tools));
}

function promptOf(turns, { files = 0, write = async () => "Notes." } = {}) {
  const summaries = [];
  const line = JSON.stringify({ artifact_id: crypto.randomUUID(), name: "a.csv" });
  const sources = {
    instructions: { stable, catalog: Array(files).fill({ whole: line + line, brief: line }) },
    toolbox: createToolbox(model, builtInTools, { messages: ["A chart in a PDF"], views: ["table"] }),
    turns: turns.map((own, position) => ({ files: [], steps: [], ...own, position })),
  };
  return { summaries, prompt: createPrompt(sources, { write, onSummary: (summary) => summaries.push(summary) }) };
}

it("keeps every prompt of any history inside any window, in a form that providers take", async () => {
  const windows = fc.oneof(fc.integer({ min: 2000, max: 9000 }), fc.integer({ min: 2000, max: 200_000 }));
  const history = fc.array(turn, { minLength: 1, maxLength: 10 });
  const property = fc.asyncProperty(
    history,
    step,
    windows,
    fc.nat(400),
    text,
    async (turns, next, window, files, notes) => {
      const write = async (instructions, message, maxTokens) => {
        expect(estimateTokens(instructions + message) + maxTokens).toBeLessThan(window);
        return notes;
      };
      const { prompt, summaries } = promptOf(turns, { files, write });
      for (const added of [undefined, next]) {
        if (added) prompt.add(added);
        const request = await prompt.build(window);
        expect(sentTokens(request)).toBeLessThanOrEqual(window - budgetOf(window).answer);

        const messages = providerMessages(model, request.turns);
        expect(messages.map(({ role }) => role[0]).join("")).toMatch(/^u(at|au)*$/);
        const parts = messages.flatMap(({ content }) => content);
        const idsOf = (type) => parts.filter((part) => part.type === type).map(({ toolCallId }) => toolCallId);
        expect(idsOf("tool-result")).toEqual(idsOf("tool-call"));
        expect(idsOf("file").length).toBeLessThanOrEqual(10);

        // A turn is there word for word, or else the summary covers it.
        expect(request.turns[0].position).toBeLessThanOrEqual((summaries.at(-1)?.throughPosition ?? -1) + 1);
        const wordsOf = ({ question, steps }) => [question, steps.map(({ content }) => content[0].text)];
        for (const kept of request.turns.slice(0, -1)) expect(wordsOf(kept)).toEqual(wordsOf(turns[kept.position]));
      }
    },
  );
  await fc.assert(property, { seed: 13, numRuns: 120, endOnFailure: true });
});

const reading = (offset) => ({
  content: [
    { type: "tool-call", toolCallId: `c${offset}`, toolName: "inspect_artifact", input: { artifactId: "f", offset } },
  ],
  results: [
    {
      type: "tool-result",
      toolCallId: `c${offset}`,
      toolName: "inspect_artifact",
      output: { type: "json", value: { offset, text: "line of text\n".repeat(1500), nextOffset: offset + 19_500 } },
    },
  ],
});

it("shortens the results of one long reply, and keeps every question and answer", async () => {
  const answer = { content: [textPart("The fee is 3%.")], results: [] };
  const long = {
    question: "Read it all",
    steps: [...Array.from({ length: 20 }, (_, page) => reading(page * 19_500)), answer],
  };
  const { prompt, summaries } = promptOf([{ question: "I am Ada" }, long, { question: "Who am I?" }]);
  const { turns } = await prompt.build(32_000);
  expect(turns.map(({ question }) => question)).toEqual(["I am Ada", "Read it all", "Who am I?"]);
  expect(summaries).toEqual([]);
  expect(turns[1].steps[3].content[0].input).toEqual({ artifactId: "f", offset: 58_500 });
  expect(turns[1].steps[3].results[0].output.value).toMatchObject({
    nextOffset: 78_000,
    shortened: expect.any(String),
  });
});

it("summarises seldom, and gives the turns back to a larger window", async () => {
  const turns = Array.from({ length: 40 }, (_, index) => ({ question: `${index} ${"word ".repeat(100)}` }));
  const { prompt, summaries } = promptOf(turns);
  const first = await prompt.build(4096);
  prompt.add({ content: [textPart("word ".repeat(200))], results: [] });
  expect((await prompt.build(4096)).turns[0].position).toBe(first.turns[0].position);
  expect(summaries).toHaveLength(1);
  expect(first.instructions.changing).toContain("Notes.");
  expect((await prompt.build(128_000)).turns).toHaveLength(40);
});

it("says what it cut from a result, and where to read on without a gap", () => {
  const { value } = boundResult(reading(100).results[0], 500).output;
  expect(value.nextOffset).toBe(100 + value.text.length);
  expect(value.cut).toContain(`first ${value.text.length} of 19500 characters`);
});
