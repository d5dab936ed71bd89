import {
  isStepCount,
  jsonSchema,
  type ModelMessage,
  streamText,
  type TextStreamPart,
  type ToolSet,
  toUIMessageChunk,
} from "ai";
import { AppError } from "@/lib/errors";
import { languageModelOf } from "@/lib/models/language-model";
import type { ConfiguredModel } from "@/lib/models/list-models";
import { providerFailure } from "@/lib/models/provider-failure";
import { recordUsage, reserveUsage } from "@/lib/models/usage";
import type { Tool } from "@/lib/tools/define-tool";
import { inputJsonSchemaOf, listTools } from "@/lib/tools/list-tools";
import { callTool } from "./call-tool";
import { imagePart, MAX_IMAGES, type ModelImage } from "./prompt/attachments";
import { boundedOutput, buildPrompt } from "./prompt/build-prompt";
import type { Reply, ReplyChunk } from "./reply";

const MAX_STEPS = 25;
/** OpenAI's limit. */
const MAX_TOOLS = 128;
const SILENCE_MS = 600_000;

function toolSetOf(reply: Reply, model: ConfiguredModel, tools: Tool[], shown: ModelImage[]): ToolSet {
  const showImage = model.capabilities.includes("vision") ? (image: ModelImage) => void shown.push(image) : undefined;
  return Object.fromEntries(
    tools.map((tool): [string, ToolSet[string]] => [
      tool.name,
      {
        description: tool.description,
        // The tool validates its own input, so that the model gets the same message as any other caller.
        inputSchema: jsonSchema(inputJsonSchemaOf(tool)),
        strict: false,
        execute: (input, { toolCallId }) => callTool(reply, tool, { toolCallId, input, caller: "model", showImage }),
        toModelOutput: ({ output }: { output: unknown }) => boundedOutput(output, model),
      },
    ]),
  );
}

/** Chat Completions takes no picture in a tool's result, so they follow it as a message of their own. */
const withImages = (messages: ModelMessage[], images: ModelImage[]): ModelMessage[] => [
  ...messages,
  {
    role: "user",
    content: [
      { type: "text", text: "The pictures from the tool results above:" },
      ...images.slice(-MAX_IMAGES).map(imagePart),
    ],
  },
];

/** What the reply keeps of a stream part. Providers' own metadata is needed only within the turn. */
function chunkOf(part: TextStreamPart<ToolSet>): ReplyChunk | undefined {
  if (!/^(text-|reasoning-(start|delta|end)|tool-(input-start|call|result|error)|(start|finish)-step)/.test(part.type))
    return undefined;
  const chunk = toUIMessageChunk(part, { onError: (error) => (error as Error).message ?? String(error) });
  return chunk && ({ ...chunk, providerMetadata: undefined, dynamic: undefined } as ReplyChunk);
}

/** Lets the model write the reply, calling tools as it goes. */
export async function askModel(reply: Reply, model: ConfiguredModel) {
  const { services, principal, signal } = reply;
  const use = { userId: principal.userId, model };
  const offered = model.capabilities.includes("tools") ? listTools(services, principal) : Promise.resolve([]);
  const tools = (await offered).slice(0, MAX_TOOLS);
  const [prompt, languageModel] = await Promise.all([buildPrompt(reply, model, tools), languageModelOf(model)]);
  const refund = await reserveUsage(services, use, "replies");

  const shown: ModelImage[] = [];
  const tokens = { inputTokens: 0, outputTokens: 0 };
  let hasAnswered = false;
  const result = streamText({
    ...prompt,
    model: languageModel,
    tools: toolSetOf(reply, model, tools, shown),
    abortSignal: signal,
    timeout: { firstChunkMs: SILENCE_MS },
    stopWhen: isStepCount(MAX_STEPS),
    providerOptions: { openai: { store: false } },
    prepareStep: ({ stepNumber, messages }) => ({
      toolChoice: stepNumber === MAX_STEPS - 1 ? "none" : undefined,
      messages: shown.length > 0 ? withImages(messages, shown.splice(0)) : undefined,
    }),
    onError: () => {},
    onWarning: () => {},
  });
  try {
    for await (const part of result.stream) {
      if (part.type === "error") throw providerFailure(model, part.error);
      if (part.type === "abort" && !signal.aborted) throw new Error("it did not answer in time");
      if (part.type === "finish-step") {
        tokens.inputTokens += part.usage.inputTokens ?? 0;
        tokens.outputTokens += part.usage.outputTokens ?? 0;
      }
      if (part.type === "finish") requireWholeAnswer(model, part.finishReason, hasAnswered);
      const chunk = chunkOf(part);
      if (chunk) reply.write(chunk);
      hasAnswered ||= ["text-delta", "tool-result", "tool-error"].includes(part.type);
    }
  } catch (error) {
    throw providerFailure(model, error);
  } finally {
    await (hasAnswered ? recordUsage(services, use, tokens) : refund());
  }
}

function requireWholeAnswer({ label }: ConfiguredModel, reason: string, hasAnswered: boolean) {
  if (reason === "length") throw new AppError("provider_failed", `${label} reached its length limit. Ask it to go on.`);
  if (reason === "content-filter")
    throw new AppError("provider_failed", `${label} declined, by its content filter. Reword the request.`);
  if (reason === "error") throw new AppError("provider_failed", `${label} broke off its answer. Try again.`);
  if (!hasAnswered) throw new AppError("provider_failed", `${label} gave an empty answer. Try again.`);
}
