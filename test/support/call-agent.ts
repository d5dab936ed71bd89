import { connectAgent } from "../../lib/agents/a2a/connect-agent";
import { runTask } from "../../lib/agents/a2a/run-task";

/** Calls an agent over A2A, with no Vitrine server. `progress` and `parts` fill up until `outcome` settles. */
export function callAgent(agent, options = {}) {
  const seen = { progress: [], parts: [] };
  const request = {
    ...{ text: "go", files: [], data: {}, metadata: {}, thread: {}, silenceMs: 60_000, pollIntervalMs: 10 },
    signal: new AbortController().signal,
    onProgress: (message) => void seen.progress.push(message),
    onPart: async (part) => void seen.parts.push(part),
    ...options,
  };
  const outcome = connectAgent({ url: agent.url, token: options.token }).then((to) => runTask(to, request));
  return { ...seen, outcome };
}
