import { expect, it } from "vitest";
import { z } from "zod";
import { builtInTools } from "@/lib/tools/registry";
import { createPrompt } from "./build-prompt";
import { standingInstructions } from "./instructions";
import { createToolbox } from "./offer-tools";

const model = { provider: "openai-compatible", model: "small", lessons: { refusedTools: new Set() } };
const added = (name, description) => ({ name, title: name, description, input: z.object({ q: z.string() }) });
const tools = [
  ...builtInTools,
  ...Array.from({ length: 500 }, (_, index) =>
    added(`mcp__erp${index % 40}__record_${index}`, "Reads a record. ".repeat(20)),
  ),
  added("mcp__sky__forecast", "Gives tomorrow's weather in a city."),
];

async function newChat(question, { views = [], window = 4096, query } = {}) {
  const toolbox = createToolbox(model, tools, { messages: [question], views });
  if (query) toolbox.find(query);
  const line = JSON.stringify({ artifact_id: crypto.randomUUID(), name: "a file" });
  const instructions = {
    stable: standingInstructions(new Date(), { hasFiles: true, hasTools: true }),
    catalog: views.map(() => ({ whole: line, brief: line })),
  };
  const turns = [{ position: 1, question: "", files: [], steps: [] }];
  const { tokens, tools: offered } = await createPrompt({ instructions, toolbox, turns }, {}).build(window);
  return { tokens: tokens - 32, offered, names: offered.map(({ name }) => name) };
}

it.each([
  ["Hello", [], []],
  ["What is the total?", ["table"], ["inspect_artifact"]],
  ["Wie hoch ist die Spannung?", ["mesh"], ["inspect_artifact"]],
  ["Plot revenue by month", ["table"], ["generate_chart"]],
  ["Write a PDF report with a bar chart", ["table"], ["generate_document", "generate_chart"]],
  ["Write that up as a PDF", [], ["generate_document"]],
  ["Put the numbers in Excel", [], ["generate_spreadsheet"]],
  ["Zip these", ["pdf", "image"], ["generate_zip"]],
  ["Will the weather hold in Oslo?", [], ["mcp__sky__forecast"]],
])("offers what %j needs in 40%% of 4,096 tokens, among 500 more tools", async (question, views, needed) => {
  const { tokens, names } = await newChat(question, { views });
  expect(names).toEqual(expect.arrayContaining([...needed, "find_tools"]));
  expect(tokens).toBeLessThanOrEqual(4096 * 0.4);
});

it.each(builtInTools.map(({ name }) => name))("loads %s when the model asks for it", async (query) => {
  const { tokens, names } = await newChat("Plot a chart in a PDF", { views: ["table", "mesh", "ifc"], query });
  expect(names).toContain(query);
  expect(tokens).toBeLessThanOrEqual(4096 * 0.4);
});

it("leaves out the selectors of formats that the conversation lacks", async () => {
  const { offered } = await newChat("What is in it?", { views: ["pdf"] });
  const fields = Object.keys(offered.find(({ name }) => name === "inspect_artifact").schema.properties);
  expect(fields).toContain("page");
  expect(fields).not.toContain("globalId");
});

it("offers a chart's columns before its rare fields, and those to a model that asks by name", async () => {
  const fieldsWith = async (query) => {
    const { offered } = await newChat("Draw a bar chart", { views: ["table"], query });
    return Object.keys(offered.find(({ name }) => name === "generate_chart").schema.properties);
  };
  expect((await fieldsWith()).slice(0, 4)).toEqual(["type", "artifactId", "x", "y"]);
  expect(await fieldsWith()).not.toContain("history");
  expect(await fieldsWith("generate_chart")).toContain("history");
});

it("gives a large window every built-in tool, and a way to those past the providers' limit", async () => {
  const { names } = await newChat("The weather?", { window: 1_000_000 });
  expect(names).toEqual([...builtInTools.map(({ name }) => name), "mcp__sky__forecast", "find_tools"]);
});
