// Google's Agent Development Kit sends all of a run as A2A parts, its model's tool calls and thoughts included, and
// marks its events with metadata named `adk_…`.
import { hash } from "node:crypto";
import { Artifact, type Message, Role } from "@a2a-js/sdk";
import { contentOf } from "./artifact-assembler";
import { type ReturnedPart, toReturnedParts } from "./returned-part";

export const isFromAdk = (...holders: ({ metadata?: object } | undefined)[]) =>
  holders.some((holder) => Object.keys(holder?.metadata ?? {}).some((key) => key.startsWith("adk_")));

/** What a part is for people: the agent speaking, a step of its work, a result, or nothing. */
function roleOf({ body, metadata, name }: ReturnedPart) {
  if (metadata.adk_thought === true) return "nothing";
  if (body.type === "json" && metadata.adk_type) return metadata.adk_is_long_running ? "question" : "step";
  return body.type === "text" && !name ? "speech" : "result";
}

function stepOf({ body, metadata }: ReturnedPart): string | undefined {
  const { name, args, response } = Object(body.type === "json" && body.json);
  if (metadata.adk_type === "executable_code") return "Running code";
  if (/_call$/.test(String(metadata.adk_type))) {
    if (name === "transfer_to_agent") return `Handing over to ${args?.agent_name}`;
    return `Calling ${name ?? "a tool"}${Object.keys(args ?? {}).length > 0 ? ` with ${JSON.stringify(args)}` : ""}`;
  }
  return typeof response?.error === "string" ? `${name} failed: ${response.error}` : undefined;
}

function questionOf(part: ReturnedPart) {
  const { args } = Object(part.body.type === "json" && part.body.json);
  return String(args?.message ?? args?.toolConfirmation?.hint ?? stepOf(part) ?? "");
}

type Sinks = { progress(line: string): Promise<void>; result(artifact: Artifact): Promise<void> };

/** Sorts an ADK agent's parts into its answer, its trail and its files. */
export function createAdkReader(sinks: Sinks) {
  const seenMessageIds = new Set<string>();
  // The answer comes first as a status, so words count as progress only once more work has followed them.
  let lastWords: string[] = [];

  async function read(source: Artifact, isAnswer: boolean, append = false) {
    const words = append ? lastWords.splice(0) : [];
    for (const original of source.parts) {
      const [part] = toReturnedParts(source, [original]);
      if (!part) continue;
      const role = roleOf(part);
      if (role === "speech" && part.body.type === "text") words.push(part.body.text);
      if (role === "question") words.push(`${words.length > 0 ? "\n\n" : ""}${questionOf(part)}`);
      if (role === "step") {
        for (const line of [lastWords.splice(0).join(""), words.splice(0).join(""), stepOf(part)]) {
          if (line?.trim()) await sinks.progress(line.trim());
        }
      }
      // A file comes in a status and again in the last artifact, under other ids.
      const artifactId = `adk:${role === "result" && hash("sha256", contentOf(original))}`;
      if (role === "result") await sinks.result({ ...source, artifactId, parts: [original] });
    }
    if (words.length === 0) return;
    const earlier = lastWords.join("").trim();
    if (!isAnswer && earlier && earlier !== words.join("").trim()) await sinks.progress(earlier);
    lastWords = words;
  }

  async function readMessage({ messageId, role, parts }: Message) {
    if (role === Role.ROLE_USER || seenMessageIds.has(messageId)) return;
    if (messageId) seenMessageIds.add(messageId);
    await read({ ...Artifact.fromJSON({}), parts }, false);
  }

  return {
    readMessage,
    /** An agent that does not stream shows its work only in the task's history. */
    async readHistory(history: Message[]) {
      const start = history.findLastIndex(({ role }) => role === Role.ROLE_USER) + 1;
      for (const message of history.slice(start)) await readMessage(message);
    },
    readArtifact: (artifact: Artifact, append: boolean) => read(artifact, true, append),
    answer: () => lastWords.join("").trim(),
  };
}
