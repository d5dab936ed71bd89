import type { MessageParts, ReplyUsage } from "@/lib/contract/conversation";
import { AppError } from "@/lib/errors";
import type { ConfiguredModel } from "@/lib/models/account";
import { reachModel } from "@/lib/models/reach-model";
import { recordUsage, reserveUsage } from "@/lib/models/usage";
import type { Step } from "@/lib/models/wire/turn";
import { hashInput } from "@/lib/platform/keyed-calls";
import { listTools } from "@/lib/tools/list-tools";
import { createModelCaller } from "./model-caller";
import { createPrompt } from "./prompt/build-prompt";
import { loadPrompt } from "./prompt/load-prompt";
import { FIND_TOOLS } from "./prompt/offer-tools";
import type { Reply } from "./reply";
import { runCalls } from "./run-calls";
import { watchWaiting } from "./watch-waiting";

const MAX_STEPS = 25;
/** A model that makes the same calls and gets the same results this often is told to answer. */
const MAX_REPEATS = 3;
/** So is one whose calls fail in so many steps in a row. */
const MAX_FAILED_STEPS = 5;

const isShown = (part: Step["content"][number]) =>
  part.type === "text" ? Boolean(part.text.trim()) : part.type === "tool-call" && part.toolName !== FIND_TOOLS;

const callsOf = ({ content, results }: Step) =>
  hashInput([
    content.flatMap((part) => (part.type === "tool-call" ? [part.toolName, part.input] : [])),
    results.map(({ output }) => output),
  ]);

function requireWholeAnswer({ label }: ConfiguredModel, reason: string) {
  if (reason === "length") throw new AppError("provider_failed", `${label} reached its length limit. Ask it to go on.`);
  if (reason === "content-filter")
    throw new AppError("provider_failed", `${label} declined, by its content filter. Reword the request.`);
  if (reason === "error") throw new AppError("provider_failed", `${label} broke off its answer. Try again.`);
}

/** Lets the model write the reply, calling tools as it goes. `kept` is what a failed reply had done before it. */
export async function askModel(reply: Reply, configured: ConfiguredModel, kept: MessageParts = []) {
  const { services, principal, signal, write } = reply;
  const { label, capabilities } = configured;
  const use = { userId: principal.userId, model: configured };
  const refund = await reserveUsage(services, use, "replies");
  const tokens = { inputTokens: 0, cachedTokens: 0, outputTokens: 0, contextTokens: 0, windowTokens: 0 };
  const usage: ReplyUsage = { model: label, ...tokens };
  let hasWritten = false;
  const writing: Reply = {
    ...reply,
    write(chunk) {
      hasWritten ||= chunk.type === "text-delta" || chunk.type === "tool-input-available";
      write(chunk);
    },
  };

  try {
    const [model, tools] = await Promise.all([
      watchWaiting(reply, label, () => reachModel(services.config, configured, signal)),
      capabilities.includes("tools") ? listTools(services, principal) : [],
    ]);
    const sources = await loadPrompt(reply, model, tools, kept);
    const caller = createModelCaller(writing, model, usage, sources.notices);
    const prompt = createPrompt(sources, {
      write: caller.writeSummary,
      onSummary: (data) => write({ type: "data-summary", data }),
    });
    const setting = {
      reply,
      toolbox: sources.toolbox,
      hasVision: capabilities.includes("vision"),
      made: new Set<string>(),
    };

    const steps: string[] = [];
    let failedSteps = 0;
    let hasAnswered = false;
    for (let isLast = false; ; ) {
      const { answered, writer, offered } = await caller.answer(prompt, isLast);
      requireWholeAnswer(configured, answered.finishReason);
      const step = await runCalls({ ...setting, offered, malformed: writer.malformed }, answered);
      writer.finish();
      signal.throwIfAborted();
      hasAnswered ||= step.content.some(isShown);
      if (step.results.length === 0) break;
      if (isLast)
        throw new AppError("provider_failed", `${label} kept calling tools without an answer. Ask it to go on.`);
      prompt.add(step);
      steps.push(callsOf(step));
      failedSteps = step.results.every(({ output }) => output.type === "error-text") ? failedSteps + 1 : 0;
      const repeats = steps.filter((calls) => calls === steps.at(-1)).length;
      isLast = steps.length === MAX_STEPS - 1 || repeats >= MAX_REPEATS || failedSteps >= MAX_FAILED_STEPS;
    }
    if (!hasAnswered) {
      // Ollama drops a call that it cannot parse, and counts its tokens.
      const cause =
        model.server && usage.outputTokens > 1
          ? " It may have written a tool call that its server could not read."
          : "";
      throw new AppError("provider_failed", `${label} gave an empty answer.${cause} Try again.`);
    }
  } finally {
    const { inputTokens, outputTokens } = usage;
    if (hasWritten || inputTokens > 0) await recordUsage(services, use, { inputTokens, outputTokens });
    if (!hasWritten) await refund();
  }
}
