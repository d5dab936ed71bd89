import { expect, test } from "vitest";
import { beginChat } from "@/test/support/chat.ts";
import { useTestServer } from "@/test/support/test-server.ts";
import { useScriptedModel } from "@/test/support/use-scripted-model.ts";
import { followReply } from "./follow-reply";
import { applyChunk } from "./reply-chunks";
import { textOfMessage, toolCallOf } from "./tool-calls";
import { localMessage } from "./turn";

const model = useScriptedModel();
const server = useTestServer(() => model.env);

/** Sends a message as the page does, and gives the reply that it would show. */
async function follow(chat, json, onChunk = () => {}) {
  const response = await server.admin.request(`${chat.base}/messages`, { json });
  let reply = localMessage("assistant");
  await followReply({
    conversationId: chat.id,
    response,
    signal: new AbortController().signal,
    onConnection() {},
    onChunk(chunk) {
      reply = applyChunk(reply, chunk);
      onChunk(chunk);
    },
  });
  return reply;
}

/** What the thread draws of a reply. */
function shown(message) {
  const calls = message.parts.flatMap((part) => toolCallOf(message, part) ?? []);
  return {
    id: message.id,
    status: message.status,
    error: message.error,
    text: textOfMessage(message),
    calls: calls.map(({ output, ...call }) => ({ ...call, files: output?.artifacts?.map(({ id }) => id) })),
  };
}

test("a reply looks the same as it streams and once it is stored", async () => {
  const chat = await beginChat(server.admin);
  model.script("Write", [
    { tool: "create_artifact", input: { fileName: "a.md", text: "# A" } },
    { tool: "generate_zip", input: { fileName: "empty.zip" } },
    "One of two worked.",
  ]);
  const live = shown(await follow(chat, { text: "Write" }));
  expect(live.calls.map(({ status }) => status)).toEqual(["done", "failed"]);
  expect(live).toEqual(shown((await chat.messages()).at(-1)));
});

test("a command that fails gives its cause once", async () => {
  const chat = await beginChat(server.admin);
  const { id } = await server.admin.upload("broken.pdf", "%PDF-1.7 and nothing more");
  const live = shown(await follow(chat, { tool: { name: "inspect_artifact", input: { artifactId: id } } }));
  expect(live).toMatchObject({ status: "failed", calls: [{ status: "failed", errorText: undefined }] });
  expect(live).toEqual(shown((await chat.messages()).at(-1)));
});

test("a stopped reply keeps the text that was shown", async () => {
  const chat = await beginChat(server.admin);
  model.script("Count", ["word ".repeat(5000)], { latency: 20, chunkSize: 5 });
  let stopping;
  const reply = await follow(chat, { text: "Count" }, ({ type }) => {
    if (type === "text-delta") stopping ??= server.admin.post(`${chat.base}/stop`);
  });
  await stopping;
  expect(shown(reply)).toMatchObject({ status: "stopped", text: expect.stringMatching(/^word /) });
  expect(shown(reply)).toEqual(shown((await chat.messages()).at(-1)));
});
