export type JsonSchema = { [keyword: string]: unknown };

const MAX_DEPTH = 8;
const MAX_NODES = 2000;
const MAX_CHARACTERS = 40_000;
const MAX_DESCRIPTION_CHARACTERS = 1000;
const MAX_ENUM_VALUES = 200;
/** Grammars spell out the digits of a bound, and zod bounds every integer by 2^53. */
const MAX_BOUND = 1_000_000;
const TYPES = ["object", "array", "string", "number", "integer", "boolean", "null"];
/** Anthropic's rule for the names of a tool's parameters. */
const PARAMETER_NAME = /^[\w.-]{1,64}$/;

class Unusable extends Error {}

const isObject = (value: unknown): value is JsonSchema =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const propertiesOf = (schema: JsonSchema) => Object.entries(isObject(schema.properties) ? schema.properties : {});

function resolve(root: JsonSchema, reference: string) {
  const path = reference.split("/").slice(1);
  const keys = path.map((key) => key.replaceAll("%24", "$").replaceAll("~1", "/").replaceAll("~0", "~"));
  const target = /^#(\/|$)/.test(reference) && keys.reduce<unknown>((node, key) => Object(node)[key], root);
  if (!isObject(target)) throw new Unusable(`it refers to ${reference.slice(0, 100)}, which is not part of it`);
  return target;
}

/** One schema with the fields of all. A field is required if `all` or `some` of them require it. */
function merge(schemas: JsonSchema[], requiredBy: "all" | "some"): JsonSchema {
  const lists = schemas.map(({ required }) => listOf(required));
  const required = lists.flat().filter((name) => requiredBy === "some" || lists.every((list) => list.includes(name)));
  const merged = { ...Object.assign({}, ...schemas), required };
  const variants = Map.groupBy(schemas.flatMap(propertiesOf), ([name]) => name);
  if (variants.size === 0) return merged;
  const properties = [...variants].map(([name, found]) => {
    const distinct = [...new Map(found.map(([, schema]) => [JSON.stringify(schema), schema])).values()];
    return [name, distinct.length === 1 ? distinct[0] : { [requiredBy === "all" ? "anyOf" : "allOf"]: distinct }];
  });
  return { ...merged, type: "object", properties: Object.fromEntries(properties) };
}

function rewrite(root: JsonSchema) {
  let nodes = 0;

  /** Takes in what the schema refers to and what it is `allOf`. A reference back to itself allows anything. */
  function flatten(given: unknown, trail: string[]): JsonSchema {
    if (++nodes > MAX_NODES) throw new Unusable(`it has over ${MAX_NODES} parts`);
    if (!isObject(given)) return {};
    const { $ref, allOf, ...own } = given;
    const parts = listOf(allOf);
    if (typeof $ref === "string" && !trail.includes($ref)) {
      trail.push($ref);
      return merge([flatten(resolve(root, $ref), trail), flatten({ ...own, allOf }, trail)], "some");
    }
    return parts.length > 0 ? merge([...parts.map((part) => flatten(part, trail)), own], "some") : own;
  }

  function convert(given: unknown, above: string[], depth: number): JsonSchema {
    const trail = [...above];
    const schema = flatten(given, trail);
    const child = (inner: unknown) => (depth < MAX_DEPTH ? convert(inner, trail, depth + 1) : {});
    const description = typeof schema.description === "string" ? schema.description : undefined;
    const labels = { description: description?.slice(0, MAX_DESCRIPTION_CHARACTERS).toWellFormed() };

    const variants = [...listOf(schema.anyOf), ...listOf(schema.oneOf)];
    if (variants.length > 0 && (depth === 0 || schema.properties)) {
      const { anyOf: _, oneOf: __, ...own } = schema;
      const either = merge(
        variants.map((variant) => flatten(variant, [...trail])),
        "all",
      );
      return convert(merge([{ properties: either.properties, required: either.required }, own], "some"), trail, depth);
    }
    if (variants.length > 0) {
      const anyOf = variants.map(child);
      return anyOf.some((variant) => !variant.type && !variant.anyOf) ? labels : { ...labels, anyOf };
    }

    const values = "const" in schema ? [schema.const] : listOf(schema.enum);
    const implied = schema.properties ? "object" : schema.items ? "array" : values.length > 0 && typeof values[0];
    const types = [schema.type ?? implied].flat().filter((type) => TYPES.includes(type as string));
    const result: JsonSchema = { type: types.length > 1 ? types : types[0], ...labels };
    if (values.length > 0 && values.length <= MAX_ENUM_VALUES) result.enum = values;
    if (typeof schema.default !== "object") result.default = schema.default;
    for (const bound of ["minimum", "maximum"]) {
      if (typeof schema[bound] === "number" && Math.abs(schema[bound]) <= MAX_BOUND) result[bound] = schema[bound];
    }
    if (types.includes("array")) {
      const tuple = listOf(schema.prefixItems ?? schema.items);
      result.items = child(tuple.length > 0 ? { anyOf: tuple } : schema.items);
    }
    if (types.includes("object")) {
      const properties = propertiesOf(schema);
      const required = listOf(schema.required).filter((name) => properties.some(([known]) => known === name));
      if (properties.length > 0)
        result.properties = Object.fromEntries(properties.map(([key, item]) => [key, child(item)]));
      if (required.length > 0) result.required = [...new Set(required)];
      const others = schema.additionalProperties;
      if (isObject(others) && Object.keys(others).length > 0) result.additionalProperties = child(others);
    }
    return result;
  }

  return convert(root, ["#"], 0);
}

export type PortableSchema = { schema: JsonSchema; problem?: undefined } | { schema?: undefined; problem: string };

/**
 * A tool's input schema in the subset that every provider and grammar compiler takes, or why it has no such form.
 * It allows all that the original allows. Patterns, formats and limits on length are left to the tool's own check:
 * llama.cpp cannot compile them, and Gemini refuses large ones.
 */
export function portableSchema(original: JsonSchema, { strictNames = false } = {}): PortableSchema {
  try {
    const { type = "object", description: _, properties = {}, ...rest } = rewrite(original);
    if (![type].flat().includes("object")) throw new Unusable("its input is not an object");
    const oddName = strictNames && Object.keys(properties as object).find((name) => !PARAMETER_NAME.test(name));
    if (typeof oddName === "string") throw new Unusable(`Claude takes no parameter named "${oddName.slice(0, 100)}"`);
    const text = JSON.stringify({ type: "object", properties, required: rest.required });
    if (text.length > MAX_CHARACTERS) throw new Unusable(`it is over ${MAX_CHARACTERS} characters long`);
    return { schema: JSON.parse(text) };
  } catch (error) {
    if (error instanceof Unusable) return { problem: error.message };
    throw error;
  }
}
