type Schema = {
  type?: string | string[];
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
  minimum?: number;
};

/** The id of the conversation's one file of this name. */
export type FindFile = (name: string) => string | undefined;

const FILE_FIELDS = ["artifactId", "artifactIds", "replaces", "minus"];

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function hasType(value: unknown, type: string) {
  if (type === "array") return Array.isArray(value);
  return type === "object" ? isObject(value) : typeof value === type.replace("integer", "number");
}

function isPlaceholder(value: unknown, { type, anyOf, minimum = 0 }: Schema) {
  if (value === null) return true;
  if (!type && !anyOf) return false;
  return value === "" || (value === 0 && minimum > 0) || (typeof value === "object" && Object.keys(value).length === 0);
}

function withType(value: unknown, type: string) {
  if (hasType(value, type)) return value;
  try {
    const parsed: unknown = JSON.parse(String(value));
    if (hasType(parsed, type)) return parsed;
  } catch {
    // It is no JSON, but may be a list's only item.
  }
  return type === "array" ? [value] : value;
}

function mendObject(given: Record<string, unknown>, { properties = {}, required = [] }: Schema, findFile: FindFile) {
  const mended = Object.entries(given).flatMap(([written, value]) => {
    const camel = written.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
    const name = Object.hasOwn(properties, written) || Object.hasOwn(given, camel) ? written : camel;
    const schema = Object.hasOwn(properties, name) ? properties[name] : undefined;
    if (!schema) return [[written, value]];
    if (!required.includes(name) && isPlaceholder(value, schema)) return [];
    const typed = mendInput(value, schema, findFile);
    const asId = (file: unknown) => (typeof file === "string" && findFile(file)) || file;
    if (!FILE_FIELDS.includes(name)) return [[name, typed]];
    return [[name, Array.isArray(typed) ? typed.map(asId) : asId(typed)]];
  });
  return Object.fromEntries(mended);
}

/**
 * A model's input without the slips that have only one meaning: a placeholder in an optional field, `artifact_id` for
 * `artifactId`, a number or a list written as a string, and a file's name for its id. Told of these, a small model
 * makes them again. Whatever else is wrong stays, for the tool to refuse.
 */
export function mendInput(input: unknown, schema: Schema, findFile: FindFile): unknown {
  const { type, items, properties } = schema;
  const value = typeof type === "string" && type !== "string" && input !== null ? withType(input, type) : input;
  if (Array.isArray(value) && items) return value.map((item) => mendInput(item, items, findFile));
  return isObject(value) && properties ? mendObject(value, schema, findFile) : value;
}
