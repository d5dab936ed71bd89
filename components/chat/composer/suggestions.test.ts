import { expect, test } from "vitest";
import { parseCommand, suggest } from "./suggestions";

const text = { type: "string" };
const tools = [
  { name: "agent__solver", title: "Ask solver", inputSchema: {} },
  {
    name: "edit_image",
    title: "Edit a picture",
    inputSchema: { properties: { artifactId: text, prompt: text }, required: ["artifactId", "prompt"] },
  },
  { name: "image_info", title: "Measure", inputSchema: {} },
];

test.each([
  ["/", ["/agent__solver", "/edit_image", "/image_info"]],
  ["/IMAGE", ["/image_info", "/edit_image"]],
  ["/picture", ["/edit_image"]],
  ["@", ["@solver"]],
  ["@solver ", []],
  ["/usr/bin", []],
  ["mail@solver", []],
])("%s suggests %j", (typed, words) => {
  expect(suggest(typed, tools).map(({ word }) => word)).toEqual(words);
});

test("words after a command fill its first text field", () => {
  expect(parseCommand("/edit_image make it\nblue", tools)).toEqual({
    name: "edit_image",
    input: { prompt: "make it\nblue" },
  });
});

test("a path is no command", () => {
  expect(parseCommand("/etc/hosts is empty", tools)).toBeUndefined();
});
