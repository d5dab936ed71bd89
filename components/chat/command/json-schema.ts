import type { FieldForm } from "@/lib/contract/tool-form";

/** As much of JSON Schema as a form can show. Anything else is typed as JSON, and the server checks all of it. */
export type JsonSchema = {
  type?: string | string[];
  title?: string;
  description?: string;
  default?: unknown;
  enum?: unknown[];
  anyOf?: JsonSchema[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  format?: string;
};

export type Control =
  | "artifact"
  | "artifacts"
  | "choice"
  | "switch"
  | "number"
  | "line"
  | "lines"
  | "group"
  | "list"
  | "json"
  | NonNullable<FieldForm["control"]>;

/** A nullable value is shown as the value; an empty field leaves it out. */
export function withoutNull(schema: JsonSchema): JsonSchema {
  const options = schema.anyOf?.filter(({ type }) => type !== "null");
  if (options?.length === 1) return { ...schema, anyOf: undefined, ...options[0] };
  const types = [schema.type ?? []].flat().filter((type) => type !== "null");
  return { ...schema, type: types.length === 1 ? types[0] : types };
}

const takesText = ({ type, anyOf = [] }: JsonSchema) =>
  [type].flat().includes("string") || anyOf.some((option) => option.type === "string");

export function controlOf(name: string, schema: JsonSchema, form: FieldForm = {}): Control {
  const { type, items, properties } = schema;
  if (form.control) return form.control;
  if (schema.enum || form.options) return "choice";
  if (type === "string" && (form.accepts || /artifact_?id$|^replaces$/i.test(name))) return "artifact";
  if (type === "array" && /artifact_?ids$/i.test(name)) return "artifacts";
  if (type === "boolean") return "switch";
  if (type === "number" || type === "integer") return "number";
  if (type === "string")
    return /^(prompt|body|text|message|caption|content|instructions)$/.test(name) ? "text" : "line";
  if (type === "object" && Object.keys(properties ?? {}).length > 0) return "group";
  if (type === "array" && items && !items.properties && takesText(items)) return "lines";
  if (type === "array" && items?.properties) return "list";
  const isScalar = (schema.anyOf ?? []).every((option) => option.type !== "object" && option.type !== "array");
  return isScalar && takesText(schema) ? "line" : "json";
}

const labels: Record<string, string> = { n: "How many", q: "Search for", json: "JSON" };

/** `mediaArtifactIds` reads "Media files", `imageUrl` "Image URL". */
export function labelOf(name: string, { title }: JsonSchema = {}): string {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replaceAll("_", " ")
    .toLowerCase()
    .replace(/artifact id/, "file")
    .replace(/\b(url|id)\b/g, (word) => word.toUpperCase());
  return title ?? labels[name] ?? words.charAt(0).toUpperCase() + words.slice(1);
}
