import { expect, test } from "vitest";
import { beginChat, chunksOf, textIn } from "@/test/support/chat";
import { useTestServer } from "@/test/support/test-server";
import { useScriptedModel } from "@/test/support/use-scripted-model";

const model = useScriptedModel();
const server = useTestServer(() => model.env);

const make = (fileName) => ({ tool: "create_artifact", input: { fileName, text: "1" } });
const refusal = { error: { message: "Overloaded", type: "invalid_request_error" }, status: 400 };
const namesIn = (list) => list.map((file) => file.fileName ?? file.name);
const keyed = (key) => ({ headers: { "Idempotency-Key": key } });

test("a reply that failed after its tools goes on from their results, however often it is retried", async () => {
  let asked;
  const outcomes = [refusal, refusal, "Both are made."];
  const answer = (request) => {
    asked = request;
    return outcomes.shift();
  };
  model.script("two files", [make("a.md"), make("b.md"), answer]);
  const chat = await beginChat(server.admin);
  await expect(chat.say("Make two files")).rejects.toMatchObject({ status: 502 });
  await expect(server.admin.post(`${chat.base}/retry`)).rejects.toMatchObject({ status: 502 });

  const chunks = await Array.fromAsync(chunksOf(await server.admin.request(`${chat.base}/retry`, { json: {} })));
  expect(textIn(chunks)).toBe("Both are made.");
  const outputs = chunks.filter(({ type }) => type === "tool-output-available");
  expect(await (await fetch(outputs[0].output.artifacts[0].publicUrl)).text()).toBe("1");
  expect(asked.messages.filter(({ role }) => role === "tool")).toHaveLength(2);
  expect(namesIn(await chat.catalog())).toEqual(["a.md", "b.md"]);
  const [, reply, ...more] = await chat.messages();
  expect([reply.status, namesIn(reply.artifacts), more]).toEqual(["complete", ["a.md", "b.md"], []]);
});

test("retrying a complete reply writes another from the start", async () => {
  model.script("one file", [make("a.md"), "Made."]);
  const chat = await beginChat(server.admin);
  await chat.say("Make one file");
  model.script("one file", ["I would rather not."]);
  expect(await server.admin.post(`${chat.base}/retry`)).toMatchObject({ text: "I would rather not.", artifacts: [] });
});

test("a message that is sent again under its key is stored and answered once", async () => {
  model.script("one file", [make("a.md"), "Made."]);
  const chat = await beginChat(server.admin);
  const send = (text = "Make one file") => server.admin.post(`${chat.base}/messages`, { text }, keyed("first"));
  const [first, ...repeats] = [...(await Promise.all([send(), send(), send()])), await send()];
  for (const repeat of repeats) expect(repeat).toMatchObject({ id: first.id, text: "Made." });
  expect(textIn(await Array.fromAsync(await chat.stream("Make one file", keyed("first"))))).toBe("Made.");
  expect(await chat.messages()).toHaveLength(2);
  expect(await chat.catalog()).toHaveLength(1);
  await expect(send("Something else")).rejects.toMatchObject({ status: 409 });

  const retry = () => server.admin.post(`${chat.base}/retry`, {}, keyed("second"));
  expect((await retry()).id).toBe((await retry()).id);
  await server.admin.delete(chat.base);
  await expect(send()).rejects.toMatchObject({ status: 404 });
});
