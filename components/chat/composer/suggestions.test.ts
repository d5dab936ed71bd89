import { expect, test } from "vitest";
import { inputJsonSchemaOf } from "@/lib/tools/input-json-schema";
import { builtInTools } from "@/lib/tools/registry";
import { activeFields, fieldsOf, withValue } from "../command/form-fields";
import { valuesAtOpening } from "../command/starting-values";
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
    command: { name: "edit_image", input: { prompt: "make it\nblue" } },
    rest: "",
  });
});

const builtIn = builtInTools.map((tool) => ({ ...tool, inputSchema: inputJsonSchemaOf(tool) }));

test.each(builtIn.map((tool) => [tool.name, tool]))("words after /%s are in its form, or stay typed", (name, tool) => {
  const { command, rest } = parseCommand(`/${name} late fee`, builtIn);
  const fields = fieldsOf(tool.inputSchema, tool.form.fields);
  const file = { id: "a", fileName: "lease.pdf" };
  const values = withValue(fields, valuesAtOpening(fields, [], command.input), "artifactId", file.id);
  const shown = activeFields(fields, values, () => file).flatMap(({ name, folded }) => (folded ? [] : values[name]));
  expect([...shown, rest].filter((text) => text === "late fee")).toHaveLength(1);
  if (name === "inspect_artifact") expect(values.search).toBe("late fee");
});

test("a path is no command", () => {
  expect(parseCommand("/etc/hosts is empty", tools)).toBeUndefined();
});
