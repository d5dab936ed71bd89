import * as fc from "fast-check";
import { expect, it } from "vitest";
import { inputJsonSchemaOf } from "@/lib/tools/input-json-schema";
import { builtInTools } from "@/lib/tools/registry";
import { portableSchema } from "./portable-schema";

const string = { type: "string" };
const object = (properties, required) => ({ type: "object", properties, ...(required && { required }) });
const TAKEN = [
  "type",
  "description",
  "enum",
  "default",
  "minimum",
  "maximum",
  "items",
  "properties",
  "required",
  "anyOf",
  "additionalProperties",
];

function expectPortable(schema) {
  expect(TAKEN).toEqual(expect.arrayContaining(Object.keys(schema)));
  if ([schema.type].flat().includes("array")) expect(schema.items).toBeTypeOf("object");
  expect(Object.keys(schema.properties ?? {})).toEqual(expect.arrayContaining(schema.required ?? []));
  const inner = [schema.items, schema.additionalProperties, schema.anyOf, Object.values(schema.properties ?? {})];
  for (const child of inner.flat()) if (child) expectPortable(child);
}

it.each(builtInTools)("keeps the fields of $name, with nothing that a grammar or Gemini refuses", (tool) => {
  const { schema } = portableSchema(inputJsonSchemaOf(tool), { strictNames: true });
  expectPortable(schema);
  expect(Object.keys(schema.properties)).toEqual(Object.keys(inputJsonSchemaOf(tool).properties));
});

it.each([
  [
    "a union at the root",
    { anyOf: [object({ by: { const: "id" }, id: string }, ["by", "id"]), object({ by: { const: "name" } }, ["by"])] },
    object(
      {
        by: {
          anyOf: [
            { ...string, enum: ["id"] },
            { ...string, enum: ["name"] },
          ],
        },
        id: string,
      },
      ["by"],
    ),
  ],
  [
    "a choice of required fields",
    { ...object({ a: string, b: string }), oneOf: [{ required: ["a"] }, { required: ["b"] }] },
    object({ a: string, b: string }),
  ],
  ["allOf", { allOf: [object({ a: string }, ["a"]), object({ b: string })] }, object({ a: string, b: string }, ["a"])],
  ["a list without items", object({ a: { type: "array" } }), object({ a: { type: "array", items: {} } })],
  ["a required field that is not there", object({}, ["a"]), object({})],
  ["fields named like keywords", object({ pattern: string, $ref: string }), object({ pattern: string, $ref: string })],
  ["nothing", {}, object({})],
  [
    "a reference to itself",
    { ...object({ tree: { $ref: "#/$defs/node" } }), $defs: { node: object({ next: { $ref: "#/$defs/node" } }) } },
    object({ tree: object({ next: {} }) }),
  ],
])("rewrites %s", (_, given, schema) => {
  expect(portableSchema(given)).toEqual({ schema });
});

it("says why a schema cannot be used", () => {
  expect(portableSchema(string).problem).toMatch(/not an object/);
  expect(portableSchema(object({ a: { $ref: "other.json#/a" } })).problem).toMatch(/other\.json/);
  expect(portableSchema(object({ "page[size]": string }), { strictNames: true }).problem).toMatch(/page\[size\]/);
  const wide = (level) =>
    object(Object.fromEntries([..."abcdefgh"].map((key) => [key, { $ref: `#/$defs/${level + 1}` }])));
  expect(portableSchema({ ...wide(-1), $defs: [0, 1, 2, 3, 4, 5].map(wide).concat(string) }).problem).toMatch(/parts/);
});

it("gives a portable schema or a reason for anything", () => {
  const keyword = fc.constantFrom(
    "type",
    "properties",
    "items",
    "anyOf",
    "oneOf",
    "allOf",
    "$ref",
    "required",
    "enum",
    "const",
    "a",
  );
  const { node } = fc.letrec((tie) => ({
    node: fc.dictionary(keyword, tie("value"), { maxKeys: 4 }),
    value: fc.oneof(
      fc.constantFrom("object", "array", "a", "#", "#/a", null, 1, true),
      tie("node"),
      fc.array(tie("node"), { maxLength: 2 }),
    ),
  }));
  const property = fc.property(node, (given) => {
    const { schema, problem } = portableSchema(given);
    if (schema) expectPortable(schema);
    else expect(problem).toBeTypeOf("string");
  });
  fc.assert(property, { seed: 13, numRuns: 500 });
});
