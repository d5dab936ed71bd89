import { EventSourceParserStream } from "eventsource-parser/stream";

/** The chunks of a UI message stream. */
export async function* chunksOf(response) {
  if (!response.ok) throw new Error(`${response.status} ${await response.text()}`);
  for await (const { data } of response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())) {
    if (data !== "[DONE]") yield JSON.parse(data);
  }
}

export const textIn = (chunks) => chunks.map((chunk) => (chunk.type === "text-delta" ? chunk.delta : "")).join("");

/** A new conversation of this client's, with its routes. */
export async function beginChat(client, fields = {}) {
  const { id } = await client.post("/api/conversations", fields);
  const base = `/api/conversations/${id}`;
  return {
    id,
    base,
    say: (text, more) => client.say(id, text, more),
    stream: async (text, init) => chunksOf(await client.request(`${base}/messages`, { json: { text }, ...init })),
    messages: async () => (await client.get(`${base}/messages`)).messages,
    catalog: async () => (await client.get(`${base}/artifacts`)).artifacts,
  };
}

/** Reads on until a chunk of this type, leaving the stream open. */
export async function readUntil(chunks, type) {
  const read = [];
  while (read.at(-1)?.type !== type) {
    const { value, done } = await chunks.next();
    if (done) throw new Error(`The stream ended before ${type}: ${JSON.stringify(read)}`);
    read.push(value);
  }
  return read;
}
