import { expect, it } from "vitest";
import { firstServed } from "./first-served";

const message = (length, files = 0) => ({
  parts: [{ type: "text", text: "x".repeat(length) }],
  artifacts: Array(files).fill({}),
});

it.each([
  ["no messages", [], 0],
  ["an ordinary page of messages", Array(50).fill(message(1000)), 0],
  ["long replies", Array(50).fill(message(30_000)), 47],
  ["many files", Array(50).fill(message(10, 100)), 49],
  ["a latest reply that is over the budget alone", [message(10), message(200_000)], 2],
])("the server draws the latest that fit its budget: %s", (_, messages, first) => {
  expect(firstServed(messages)).toBe(first);
});
