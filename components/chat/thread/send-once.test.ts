import { expect, test } from "vitest";
import { ApiError } from "@/lib/client/api";
import { createOnceSender } from "./send-once";

function setUp(...failures) {
  const keys = [];
  const sendOnce = createOnceSender([0, 0]);
  const send = async (headers) => {
    keys.push(headers["Idempotency-Key"]);
    if (failures.length > 0) throw failures.shift();
    return "answer";
  };
  return { keys, send: (text) => sendOnce(text, send) };
}
const lost = () => new ApiError(0);

test("an unanswered request is repeated under its key, and the same text later gets another", async () => {
  const { keys, send } = setUp(lost(), new ApiError(504));
  expect(await send("Hello")).toBe("answer");
  await send("Hello");
  expect(keys).toEqual([keys[0], keys[0], keys[0], expect.not.stringContaining(keys[0])]);
});

test("text that is sent again by hand keeps its key, unless it was changed", async () => {
  const { keys, send } = setUp(...Array.from({ length: 6 }, lost));
  await expect(send("Hello")).rejects.toThrow("cannot be reached");
  await expect(send("Hello")).rejects.toThrow("cannot be reached");
  await send("Hello there");
  expect(new Set(keys.slice(0, 6)).size).toBe(1);
  expect(keys[6]).not.toBe(keys[0]);
});

test("a refusal is not repeated", async () => {
  const { keys, send } = setUp(new ApiError(409, { code: "conflict", message: "Busy" }));
  await expect(send("Hello")).rejects.toThrow("Busy");
  expect(keys).toHaveLength(1);
});
