import { embed } from "ai";
import type { ModelTest } from "@/lib/contract/model";
import { providerFailure } from "@/lib/models/provider-failure";
import { type ChatModel, type NamedModel, reachModel, windowOf } from "@/lib/models/reach-model";
import { embeddingModelOf } from "@/lib/models/request-embeddings";
import { retirementOf } from "@/lib/models/retirements";
import { discoverModels } from "@/lib/models/servers/discover-models";
import { streamStep } from "@/lib/models/stream-step";
import { refusalOf } from "@/lib/models/wire/refusal";
import type { Config } from "@/lib/platform/config";
import type { Tool } from "@/lib/tools/define-tool";
import { createPrompt } from "./prompt/build-prompt";
import { standingInstructions } from "./prompt/instructions";
import { createToolbox } from "./prompt/offer-tools";
import { schemaFor } from "./prompt/tool-forms";

const QUESTION = "Which tool would you use to write a document with a chart? Reply with its name only.";
/** Enough of an answer to show that it streams. */
const ENOUGH_PARTS = 40;
const SMALL_WINDOW_TOKENS = 8000;

const count = (number: number) => number.toLocaleString("en");

async function requestFor(model: ChatModel, tools: Tool[]) {
  const hasTools = tools.length > 0;
  const sources = {
    instructions: { stable: standingInstructions(new Date(), { hasFiles: true, hasTools }), catalog: [] },
    toolbox: hasTools ? createToolbox(model, tools, { messages: [QUESTION] }) : undefined,
    turns: [{ position: 0, question: QUESTION, files: [], steps: [] }],
  };
  return createPrompt(sources, { write: async () => "", onSummary() {} }).build(windowOf(model));
}

/** Sends what a new chat would send. Gives the number of tools, or throws what is wrong. */
async function tryChat(model: ChatModel, tools: Tool[], mayChangeApi = true): Promise<number> {
  const request = await requestFor(model, tools);
  const names = request.tools?.map(({ name }) => name) ?? [];
  const enough = new AbortController();
  let parts = 0;
  const onPart = ({ type }: { type: string }) => type.endsWith("-delta") && ++parts >= ENOUGH_PARTS && enough.abort();
  try {
    const { content } = await streamStep(model, request, { signal: enough.signal, onPart });
    if (content.length === 0) throw new Error("its answer was empty");
  } catch (error) {
    if (enough.signal.aborted) return names.length;
    const refusal = refusalOf(error, names);
    const isOtherApi = refusal?.kind === (model.lessons.usesResponses ? "no-such-route" : "wants-responses");
    if (isOtherApi && mayChangeApi && model.provider === "openai-compatible") {
      model.lessons.usesResponses = !model.lessons.usesResponses;
      return tryChat(model, tools, false);
    }
    const failure = providerFailure(model, error);
    if (refusal?.kind === "too-long") {
      failure.message += ` Its window is smaller than the ${count(windowOf(model))} tokens that were assumed: set its context length.`;
    } else if (refusal?.kind === "tool-schema") {
      failure.message += ` It cannot take ${refusal.toolName ? `the tool ${refusal.toolName}` : "one of the tools"}.`;
    } else if (names.length > 0 && /tool|jinja/i.test(failure.message)) {
      failure.message +=
        " It is not set up to call tools. Mend that on its server, or take Tools off its capabilities.";
    }
    throw failure;
  }
  return names.length;
}

async function chatWarnings(model: ChatModel, tools: Tool[]) {
  const { server, capabilities, contextTokens, toldTokens } = model;
  const windowTokens = windowOf(model);
  const found = server?.describe && (await discoverModels(model)).models.find(({ name }) => name === model.model);
  const lacking = (["tools", "vision"] as const).filter(
    (able) => capabilities.includes(able) && found?.capabilities.includes(able) === false,
  );
  const advice = (windowTokens === toldTokens && server?.windowAdvice) || "";
  return [
    windowTokens < SMALL_WINDOW_TOKENS &&
      `So small a window holds few tools at a time and little of a file. ${advice}`.trim(),
    model.provider === "openai-compatible" &&
      !toldTokens &&
      !contextTokens &&
      "Its server does not tell its window. If it is smaller, set the context length.",
    ...lacking.map(
      (able) => `${server?.name} says that it cannot ${able === "tools" ? "call tools" : "see pictures"}.`,
    ),
    !capabilities.includes("tools") && "Without tools it can neither read large files nor make any.",
    ...tools.map((tool) => {
      const { problem } = schemaFor(model, tool);
      return problem && `The tool ${tool.name} is left out, because its schema cannot be used: ${problem}.`;
    }),
  ].filter((warning) => typeof warning === "string");
}

async function testChat(config: Config, named: NamedModel, all: Tool[]): Promise<ModelTest> {
  const startedAt = performance.now();
  const reached = await reachModel(config, named, new AbortController().signal);
  // What replies have learned to avoid would hide what is wrong.
  const model = {
    ...reached,
    lessons: { ...reached.lessons, windowTokens: undefined, refusedTools: new Set<string>() },
  };
  const tools = named.capabilities.includes("tools") ? all : [];
  const offered = await tryChat(model, tools);
  const ms = Math.round(performance.now() - startedAt);
  const source =
    windowOf(model) === model.toldTokens
      ? `, says ${model.server?.name ?? "its server"}`
      : named.contextTokens
        ? ""
        : ", as an assumption";
  const message = `${named.label} answered in ${ms} ms${offered > 0 ? `, given ${offered} tools` : ""}. Its window is ${count(windowOf(model))} tokens${source}.`;
  return { ok: true, message, warnings: await chatWarnings(model, tools) };
}

/** A chat model is sent a real request with the tools. Models that cost more to try are only looked up in the provider's list. */
export async function testModel(config: Config, model: NamedModel, tools: Tool[]): Promise<ModelTest> {
  const warnings = [retirementOf(model) ?? []].flat();
  try {
    if (model.capabilities.includes("chat")) return await testChat(config, model, tools);
    if (model.capabilities.includes("embedding")) {
      const abortSignal = AbortSignal.timeout(Math.ceil(config.Models__TimeoutSeconds * 1000));
      const { embedding } = await embed({ model: await embeddingModelOf(model), value: "A test", abortSignal });
      return { ok: true, message: `${model.label} answered with a vector of ${embedding.length} numbers.`, warnings };
    }
    const ok = (await discoverModels(model)).models.some(({ name }) => name === model.model);
    return {
      ok,
      message: `The provider answered, ${ok ? "and lists" : "but does not list"} ${model.model}.`,
      warnings,
    };
  } catch (error) {
    return { ok: false, message: providerFailure(model, error).message, warnings };
  }
}
