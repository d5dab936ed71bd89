import type { ReplyUsage } from "@/lib/contract/conversation";
import { providerFailure } from "@/lib/models/provider-failure";
import { type ChatModel, windowOf } from "@/lib/models/reach-model";
import { type StepAnswer, type StepPart, streamStep } from "@/lib/models/stream-step";
import { splitThoughts } from "@/lib/models/wire/leading-thoughts";
import { refusalOf } from "@/lib/models/wire/refusal";
import { learnFromRefusal, learnFromUsage, usableWindow } from "./learn-from-refusal";
import type { Prompt } from "./prompt/build-prompt";
import { estimateJsonTokens, estimateTokens } from "./prompt/estimate-tokens";
import type { WriteText } from "./prompt/summarise-turns";
import type { Reply } from "./reply";
import { watchWaiting } from "./watch-waiting";
import { createStepWriter } from "./write-step";

const MAX_ATTEMPTS = 8;

/** Makes one reply's calls of its model, and adds up their tokens in `usage`. */
export function createModelCaller(reply: Reply, model: ChatModel, usage: ReplyUsage, earlierNotices: string[] = []) {
  const { signal, write } = reply;
  const reasoningEffort = reply.choices?.reasoningEffort;
  const told = new Set<string>();

  function tell(message: string) {
    if (!told.has(message)) write({ type: "data-notice", data: { message } });
    told.add(message);
  }

  function count({ inputTokens = 0, outputTokens = 0, inputTokenDetails }: StepAnswer["usage"]) {
    usage.inputTokens += inputTokens;
    usage.outputTokens += outputTokens;
    usage.cachedTokens += inputTokenDetails.cacheReadTokens ?? 0;
  }

  /** Gives what was written, however it ended. A limit on output would be spent on a model's reasoning instead. */
  const writeSummary: WriteText = async (stable, question, maxTokens) => {
    write({ type: "data-waiting", data: { message: "Summarising the start of the conversation…" }, transient: true });
    const enough = new AbortController();
    let text = "";
    const onPart = (part: StepPart) => {
      if (part.type === "text-delta") text += part.text;
      if (estimateTokens(text) > maxTokens) enough.abort();
    };
    const request = { instructions: { stable }, turns: [{ position: 0, question, files: [], steps: [] }] };
    await streamStep(model, request, { signal: AbortSignal.any([signal, enough.signal]), onPart }).then(
      (answer) => count(answer.usage),
      (error) => {
        const spent = { inputTokens: estimateTokens(stable + question), outputTokens: estimateTokens(text) };
        // An outage must not leave extracts where a summary could be.
        if (!enough.signal.aborted && refusalOf(error, [])?.kind !== "too-long") throw providerFailure(model, error);
        if (text) count({ ...spent, inputTokenDetails: {} } as StepAnswer["usage"]);
      },
    );
    return splitThoughts(text).answer;
  };

  /** Streams the model's next answer into the reply. A refusal that can be avoided is tried again. */
  async function answer(prompt: Prompt, forbidsCalls: boolean) {
    for (let attempt = 1; ; attempt++) {
      const { tokens, cut, ...request } = await prompt.build(usableWindow(model));
      const shortened = `too long for ${model.label}, which was given only`;
      if (cut.question) tell(`Your message is ${shortened} its start and its end. Attach long text as a file instead.`);
      const ofInstructions = `The ${reply.conversation.projectId ? "personal or project" : "personal"} instructions are ${shortened} their start and their end. Shorten them, or choose a model with a larger window.`;
      // They are cut in every reply, and once in a conversation is enough to say so.
      if (cut.instructions && !earlierNotices.includes(ofInstructions)) tell(ofInstructions);
      const writer = createStepWriter(reply);
      const toolNames = request.tools?.map(({ name }) => name) ?? [];
      try {
        const step = { ...request, forbidsCalls, cacheKey: reply.conversation.id, reasoningEffort };
        const answered = await watchWaiting(reply, model.label, (progress) => {
          const onPart = (part: StepPart) => {
            if (!part.type.startsWith("start")) progress();
            writer.write(part);
          };
          return streamStep(model, step, { signal, onPart });
        });
        const { inputTokens, outputTokens } = answered.usage;
        count(answered.usage);
        learnFromUsage(model, tokens, inputTokens);
        usage.contextTokens = (inputTokens || tokens) + (outputTokens || estimateJsonTokens(answered.content));
        usage.windowTokens = windowOf(model);
        write({ type: "data-usage", data: { ...usage }, transient: true });
        return { answered, writer, offered: toolNames };
      } catch (error) {
        const mayRepeat = !signal.aborted && !writer.hasBegun && attempt < MAX_ATTEMPTS;
        if (mayRepeat && (await learnFromRefusal(reply, model, { error, tokens, toolNames }))) continue;
        throw providerFailure(model, error);
      }
    }
  }

  return { answer, writeSummary };
}
