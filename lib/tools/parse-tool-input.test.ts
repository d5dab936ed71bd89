import { expect, test } from "vitest";
import { z } from "zod";
import { parseToolInput } from "./parse-tool-input";
import { builtInTools } from "./registry";

const named = (name) => builtInTools.find((tool) => tool.name === name);
const ofJsonSchema = (inputJsonSchema) => ({ name: "outside", input: z.unknown(), inputJsonSchema });

test.each(builtInTools.map(({ name }) => name))("%s refuses a field that it does not know", (name) => {
  expect(() => parseToolInput(named(name), { scheduledAt: "noon" })).toThrow(/no field `scheduledAt`\. It takes `\w+`/);
});

test.each([
  ["generate_chart", { type: "bar", filter: "January" }, /This tool has no field `filter`. It takes `type`/],
  ["generate_chart", { type: "bar", constructor: 1 }, /no field `constructor`/],
  ["generate_chart", { type: "bar", history: { variables: ["t"], step: 2 } }, /`history` has no field `step`.*`node`/],
  ["generate_spreadsheet", { sheets: [{}, { filter: 1 }] }, /`sheets.1` has no field `filter`/],
  ["generate_zip", { files: [{ fileName: "a", text: "", base64: "" }] }, /It takes `fileName`, `text`\./],
])("%s refuses %j", (name, input, message) => {
  expect(() => parseToolInput(named(name), input)).toThrow(message);
});

test("records and free JSON take any field", () => {
  const rows = [{ filter: 1, anything: "a" }];
  expect(parseToolInput(named("generate_spreadsheet"), { rows }).rows).toEqual(rows);
  expect(parseToolInput(named("create_artifact"), { fileName: "a.json", json: { rows } }).json).toEqual({ rows });
});

const point = { type: "object", properties: { x: {} } };
const circle = { type: "object", properties: { radius: {} } };

test.each([
  ["a reference", { properties: { at: { $ref: "#/$defs/point" } }, $defs: { point } }, false],
  ["a union that lacks it", { properties: { at: { anyOf: [point, circle, { type: "null" }] } } }, false],
  ["a union that has it", { properties: { at: { anyOf: [point, { properties: { y: {} } }] } } }, true],
  ["the values of a record", { additionalProperties: point }, false],
  ["additionalProperties", { properties: { at: { ...point, additionalProperties: true } } }, true],
  ["an object that lists nothing", { properties: { at: { type: "object", properties: {} } } }, true],
  ["an intersection", { properties: { at: { allOf: [point, { properties: { y: {} } }] } } }, true],
  ["a reference to itself", { properties: { at: { $ref: "#/properties/at" } } }, true],
])("an outside tool's schema with %s", (_, schema, isTaken) => {
  const parse = () => parseToolInput(ofJsonSchema(schema), { at: { y: 1 } });
  if (isTaken) expect(parse()).toEqual({ at: { y: 1 } });
  else expect(parse).toThrow("`at` has no field `y`");
});

test("a large input is given up at its first faults, and the message points at the cell", () => {
  const rows = Array(100_000).fill([[1], [2]]);
  expect(() => parseToolInput(named("generate_spreadsheet"), { rows })).toThrow(
    /is not valid\. rows\.0\.0: Invalid input: expected string or number[^;]*$/,
  );
});
