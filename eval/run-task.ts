import assert from "node:assert/strict";
import type { Message } from "@/lib/contract/conversation";
import type { apiClient } from "@/test/support/api-client";
import type { Outcome, Task } from "./task";

type Client = ReturnType<typeof apiClient>;
type Options = { modelId?: string; minutes: number; signal?: AbortSignal };

export type Result = Pick<Outcome, "text" | "calls"> & {
  name: string;
  status: "pass" | "FAIL" | "skip";
  reason?: string;
  inputTokens: number;
  outputTokens: number;
  seconds: number;
};

const callsOf = ({ parts }: Message): Outcome["calls"] =>
  parts.flatMap((part) =>
    "toolCallId" in part
      ? { name: part.type.slice("tool-".length), input: part.input, output: part.output, errorText: part.errorText }
      : [],
  );

function outcomeOf(client: Client, reply: Message): Outcome {
  const { artifacts, parts } = reply;
  return {
    text: parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n\n"),
    artifacts,
    calls: callsOf(reply),
    async made(name) {
      const artifact = artifacts.findLast(({ fileName }) => name.test(fileName));
      assert(artifact, `It made no file that matches ${name}.`);
      return { artifact, bytes: await client.download(artifact.id) };
    },
    tool: (name, input) => client.tool(name, input),
  };
}

/** Sends a message and waits for its reply, which is stopped when the time is up. */
async function send(client: Client, base: string, json: object, { minutes, signal }: Options) {
  const limit = AbortSignal.any([AbortSignal.timeout(minutes * 60_000), ...(signal ? [signal] : [])]);
  const response = await client.request(`${base}/messages`, { json, signal: limit });
  const body = await response.text().catch(() => client.post(`${base}/stop`));
  assert(response.ok, body);
}

/** Asks a task in a new chat, as a person would, and judges the last reply. */
export async function runTask(client: Client, task: Task, options: Options): Promise<Result> {
  const blank = { name: task.name, text: "", calls: [], inputTokens: 0, outputTokens: 0, seconds: 0 };
  const offered = (await client.get("/api/tools")).tools.map(({ name }: { name: string }) => name);
  const missing = task.needs?.filter((name) => !offered.includes(name)) ?? [];
  if (missing.length > 0) return { ...blank, status: "skip", reason: `It needs ${missing.join(" and ")}.` };

  const { id } = await client.post("/api/conversations", { title: `Eval: ${task.name}` });
  const base = `/api/conversations/${id}`;
  const artifactIds: string[] = [];
  for (const [name, body] of Object.entries((await task.files?.()) ?? {}))
    artifactIds.push((await client.upload(name, body)).id);
  const startedAt = Date.now();
  for (const text of [task.ask].flat()) {
    await send(client, base, { text, modelId: options.modelId, artifactIds: artifactIds.splice(0) }, options);
  }
  const messages: Message[] = (await client.get(`${base}/messages?limit=1000`)).messages;
  const replies = messages.filter(({ role }) => role === "assistant");
  const last = replies.at(-1) as Message;
  const outcome = outcomeOf(client, last);
  const total = (kind: "inputTokens" | "outputTokens") =>
    replies.reduce((sum, { usage }) => sum + (usage?.[kind] ?? 0), 0);
  const result = {
    ...blank,
    text: outcome.text,
    calls: replies.flatMap(callsOf),
    inputTokens: total("inputTokens"),
    outputTokens: total("outputTokens"),
    seconds: Math.round((Date.now() - startedAt) / 1000),
  };
  try {
    assert(last.status === "complete", last.error?.message ?? `It took over ${options.minutes} minutes.`);
    await task.check(outcome);
    return { ...result, status: "pass" };
  } catch (error) {
    return { ...result, status: "FAIL", reason: (error as Error).message.split("\n")[0] };
  }
}
