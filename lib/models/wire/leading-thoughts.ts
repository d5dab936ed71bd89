import type { LanguageModelMiddleware } from "ai";

const OPEN = "<think>";
const CLOSE = "</think>";

type StreamResult = Awaited<ReturnType<NonNullable<LanguageModelMiddleware["wrapStream"]>>>;
type Part = StreamResult["stream"] extends ReadableStream<infer Item> ? Item : never;

/**
 * Parts a whole text into the reasoning that leads it and the answer. Where the chat template wrote the opening tag,
 * only the closing one is there, on a line of its own.
 */
export function splitThoughts(text: string): { thoughts: string; answer: string } {
  const isOpened = text.trimStart().startsWith(OPEN);
  const end = isOpened ? text.indexOf(CLOSE) : text.search(/^<\/think>\s*$/m);
  if (end < 0 && !isOpened) return { thoughts: "", answer: text };
  const before = end < 0 ? text : text.slice(0, end);
  if (!isOpened && (before.includes(OPEN) || before.includes("```"))) return { thoughts: "", answer: text };
  return { thoughts: before.replace(OPEN, "").trim(), answer: text.slice(before.length + CLOSE.length).trimStart() };
}

function separateThoughts() {
  let state: "start" | "thoughts" | "gap" | "answer" = "start";
  let held = "";
  let answerId: string | undefined;
  const id = "thoughts";

  return new TransformStream<Part, Part>({
    transform(part, stream) {
      if (part.type === "text-start") return;
      if (part.type !== "text-delta" && part.type !== "text-end") return stream.enqueue(part);
      const isEnd = part.type === "text-end";
      if (!isEnd) held += part.delta;

      if (state === "start") {
        const begun = held.trimStart();
        if (begun.startsWith(OPEN)) {
          [state, held] = ["thoughts", begun.slice(OPEN.length)];
          stream.enqueue({ type: "reasoning-start", id });
        } else if (isEnd || !OPEN.startsWith(begun)) state = "answer";
      }
      if (state === "thoughts") {
        const close = held.indexOf(CLOSE);
        // The last characters may be the start of the closing tag.
        const tag = held.lastIndexOf("<");
        const end = close >= 0 ? close : !isEnd && tag >= 0 && CLOSE.startsWith(held.slice(tag)) ? tag : held.length;
        if (end > 0) stream.enqueue({ type: "reasoning-delta", id, delta: held.slice(0, end) });
        held = held.slice(close >= 0 ? end + CLOSE.length : end);
        if (close >= 0 || isEnd) {
          state = "gap";
          stream.enqueue({ type: "reasoning-end", id });
        }
      }
      if (state === "gap") {
        held = held.trimStart();
        if (held) state = "answer";
      }
      if (state === "answer" && held) {
        if (!answerId) stream.enqueue({ type: "text-start", id: part.id });
        stream.enqueue({ type: "text-delta", id: part.id, delta: held });
        [answerId, held] = [part.id, ""];
      }
      if (isEnd && answerId) stream.enqueue(part);
      if (isEnd) answerId = undefined;
    },
  });
}

/**
 * Streams `<think>…</think>` at the start of an answer as reasoning. The SDK's own middleware takes the tag wherever
 * it stands, and so swallows the rest of an answer that only mentions it.
 */
export const leadingThoughtsMiddleware: LanguageModelMiddleware = {
  async wrapStream({ doStream }) {
    const { stream, ...rest } = await doStream();
    return { ...rest, stream: stream.pipeThrough(separateThoughts()) };
  },
};
