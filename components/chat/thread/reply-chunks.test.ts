import { readUIMessageStream } from "ai";
import { expect, test } from "vitest";
import { applyChunk } from "./reply-chunks";
import { advanceTurn, beginTurn, localMessage, withTurn } from "./turn";

const text = (type, id, ...deltas) => [
  { type: `${type}-start`, id },
  ...deltas.map((delta) => ({ type: `${type}-delta`, id, delta })),
  { type: `${type}-end`, id },
];
const call = (toolCallId, toolName, input) => [
  { type: "tool-input-start", toolCallId, toolName },
  { type: "tool-input-available", toolCallId, toolName, input },
];
const step = (...chunks) => [{ type: "start-step" }, ...chunks.flat(), { type: "finish-step" }];

const chunks = [
  { type: "start", messageId: "reply" },
  ...step(
    text("reasoning", "r", "Two ", "files."),
    text("text", "0", "One ", "moment."),
    call("a", "generate_zip", { fileName: "a.zip" }),
    call("b", "generate_image", { prompt: "hills" }),
    { type: "data-progress", data: { toolCallId: "b", message: "Drawing" } },
    { type: "data-title", data: { title: "Hills" }, transient: true },
    { type: "tool-output-error", toolCallId: "b", errorText: "Refused." },
    { type: "tool-output-available", toolCallId: "a", output: { artifacts: [] } },
  ),
  ...step(text("text", "0", "Done", ".")),
  { type: "finish" },
];
const fold = (list) => list.reduce(applyChunk, localMessage("assistant"));

test("a reply has the parts that the AI SDK's own reader gives", async () => {
  const expected = (await Array.fromAsync(readUIMessageStream({ stream: ReadableStream.from(chunks) }))).at(-1);
  const reply = fold(chunks);
  expect(reply).toMatchObject({ id: "reply", status: "complete" });
  expect(expected.parts).toMatchObject(reply.parts.map(({ toolName: _, ...part }) => part));
});

test("a replay from the start repeats nothing", () => {
  expect(fold([...chunks.slice(0, 9), ...chunks]).parts).toEqual(fold(chunks).parts);
});

test("calls of different steps stay apart when they share an id", () => {
  const { parts } = fold([...step(call("0", "first", {})), ...step(call("0", "second", {}))]);
  expect(parts.map(({ type }) => type)).toEqual(["step-start", "tool-first", "step-start", "tool-second"]);
});

test("a turn's messages are shown once, whether or not they are stored yet", () => {
  const stored = [localMessage("user", "Old"), localMessage("assistant", "Old")];
  const begun = beginTurn(stored, [...stored, localMessage("user", "New")]);
  const turn = advanceTurn(begun, { type: "start", messageId: "a", messageMetadata: { userMessageId: "q" } });
  const ids = [...stored.map(({ id }) => id), "q", "a"];
  expect(withTurn(stored, turn).map(({ id }) => id)).toEqual(ids);
  expect(withTurn([...stored, { id: "q" }, { id: "a" }], turn).map(({ id }) => id)).toEqual(ids);
});
