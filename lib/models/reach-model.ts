import type { Config } from "@/lib/platform/config";
import type { ConfiguredModel, ModelAccount } from "./account";
import { providerFailure, silenceFailure } from "./provider-failure";
import { serverAsker } from "./servers/discover-models";
import { recentDiscovery } from "./servers/recent-discovery";
import type { Sampling, ServerKind } from "./servers/server-kind";

const ASSUMED_WINDOW_TOKENS = 128_000;
const DISCOVERY_WAIT_MS = 10_000;
const LESSONS_MS = 30 * 60_000;
/** In Chat Completions, these take no tools while they reason. */
const NEEDS_RESPONSES = /^gpt-([6-9]|5\.[4-9])/;

/** What a provider's answers have shown about a model. A process keeps it for half an hour. */
export type Lessons = {
  /** The window that a refusal named, or that was then accepted. */
  windowTokens?: number;
  /** How many of the model's tokens one estimated token has come to. At least 1. */
  tokenScale: number;
  /** Whether an OpenAI-compatible server is asked through the Responses API. */
  usesResponses: boolean;
  refusedTools: Set<string>;
};

export type NamedModel = ModelAccount & Pick<ConfiguredModel, "model" | "label" | "capabilities" | "contextTokens">;

/** A chat model with what is known of it now. */
export type ChatModel = NamedModel & {
  server?: ServerKind;
  /** The window that its server reports. */
  toldTokens?: number;
  sampling?: Sampling;
  timeoutSeconds: number;
  lessons: Lessons;
};

const allLessons = new Map<string, Lessons & { forgetAt: number }>();

export function windowOf({ contextTokens, toldTokens, lessons }: ChatModel) {
  const limits = [contextTokens ?? toldTokens ?? ASSUMED_WINDOW_TOKENS, toldTokens, lessons.windowTokens];
  return Math.min(...limits.filter((limit) => limit !== undefined));
}

/** Asks the model's server about it, which may take as long as loading the model. */
export async function reachModel(config: Config, model: NamedModel, signal: AbortSignal): Promise<ChatModel> {
  const timeoutSeconds = config.Models__TimeoutSeconds;
  const found = model.provider === "openai-compatible" ? await recentDiscovery(model, DISCOVERY_WAIT_MS) : undefined;
  const reached = { ...model, baseUrl: found?.baseUrl ?? model.baseUrl, server: found?.server, timeoutSeconds };
  const listed = found?.models.find(({ name }) => name === model.model);

  const timeout = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
  const ask = serverAsker(reached, AbortSignal.any([signal, timeout]));
  const [running, sampling] = await Promise.all([
    found?.server?.windowOf?.(model.model, ask),
    found?.server?.samplingOf?.(model.model, ask),
  ]).catch((error) => {
    throw timeout.aborted ? silenceFailure(reached) : providerFailure(model, error);
  });
  const toldTokens = running ?? listed?.contextTokens ?? undefined;

  const key = JSON.stringify([model.provider, model.baseUrl, model.model, model.contextTokens, toldTokens]);
  let lessons = allLessons.get(key);
  if (!lessons || lessons.forgetAt < Date.now()) {
    const usesResponses = Boolean(listed) && !found?.server && NEEDS_RESPONSES.test(model.model);
    lessons = { tokenScale: 1, usesResponses, refusedTools: new Set(), forgetAt: Date.now() + LESSONS_MS };
    allLessons.set(key, lessons);
  }
  return { ...reached, toldTokens, sampling, lessons };
}
