import { EventSourceParserStream } from "eventsource-parser/stream";
import { ApiError, apiUrl, request } from "@/lib/client/api";
import type { ReplyChunk } from "./reply-chunks";

const MAX_PAUSE_MS = 5000;

type Options = {
  conversationId: string;
  /** The answer to the request that began the reply. Without it, the reply is replayed from its start. */
  response?: Response;
  signal: AbortSignal;
  onChunk(chunk: ReplyChunk): void;
  onConnection(connected: boolean): void;
};

/** Whether the stream reached the reply's end. */
async function read(response: Response, { signal, onChunk }: Options): Promise<boolean> {
  if (response.status === 204 || !response.body) return true;
  const events = response.body
    .pipeThrough(new TextDecoderStream(), { signal })
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  for (let event = await events.read(); !event.done; event = await events.read()) {
    if (event.value.data === "[DONE]") return true;
    onChunk(JSON.parse(event.value.data));
  }
  return false;
}

/** Reads a reply to its end, connecting again whenever the stream breaks. */
export async function followReply(options: Options): Promise<void> {
  const { conversationId, signal, onConnection } = options;
  let { response } = options;
  for (let pauseMs = 250; !signal.aborted; pauseMs = Math.min(pauseMs * 2, MAX_PAUSE_MS)) {
    try {
      response ??= await request(apiUrl("/api/conversations/{id}/stream", { id: conversationId }), { signal });
      onConnection(true);
      if (await read(response, options)) return;
    } catch (error) {
      if (error instanceof ApiError && error.status >= 400 && error.status < 500) return;
      onConnection(false);
    }
    response = undefined;
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
}
