/** As much of OpenAPI 3.1 as the page reads. */
export type Schema = {
  type?: string | string[];
  format?: string;
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
};
export type Content = Record<string, { schema?: Schema }>;
type Operation = {
  summary: string;
  tags: string[];
  /** The last entry holds the scopes that a key needs. */
  security: { apiKey?: string[] }[];
  parameters?: { name: string; in: string; required?: boolean; description?: string; schema?: Schema }[];
  requestBody?: { content: Content };
  responses: Record<string, { content?: Content }>;
};
export type OpenApi = {
  tags: { name: string }[];
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
};
export type Endpoint = Operation & { method: string; path: string };
export type SchemaField = { name: string; type: string; isRequired: boolean; note: string };

/** Deeper fields are in the document itself. */
const MAX_DEPTH = 3;

/** Puts each named schema in the place of the references to it. */
function inlineSchemas<Part>(part: Part, schemas: Record<string, Schema>): Part {
  return JSON.parse(JSON.stringify(part), (_key, value) => {
    const named = typeof value?.$ref === "string" && schemas[value.$ref.replace("#/components/schemas/", "")];
    return named ? { ...inlineSchemas(named, schemas), ...value, $ref: undefined } : value;
  });
}

export function groupEndpoints({ tags, paths, components }: OpenApi, search: string): [string, Endpoint[]][] {
  const words = search.toLowerCase().split(/\s+/);
  const found = Object.entries(inlineSchemas(paths, components.schemas))
    .flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => ({ ...operation, method: method.toUpperCase(), path })),
    )
    .filter(({ method, path, summary }) =>
      words.every((word) => `${method} ${path} ${summary}`.toLowerCase().includes(word)),
    );
  return tags
    .map(({ name }): [string, Endpoint[]] => [name, found.filter((endpoint) => endpoint.tags.includes(name))])
    .filter(([, endpoints]) => endpoints.length > 0);
}

const choicesOf = (schema: Schema) => schema.anyOf ?? schema.oneOf;

function typeOf(schema: Schema): string {
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  const choices = choicesOf(schema);
  if (choices) return [...new Set(choices.map(typeOf))].join(" | ");
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  return schema.format ?? [schema.type ?? "any"].flat().join(" | ");
}

export function describeField(name: string, schema: Schema, isRequired = false): SchemaField {
  const preset = schema.default === undefined ? "" : `Default: ${JSON.stringify(schema.default)}.`;
  const note = [schema.description, preset].filter(Boolean).join(" ");
  return { name, type: typeOf(schema), isRequired: isRequired && !preset, note };
}

/** An object's fields as a flat list: `artifacts[].id`. */
export function listFields(schema: Schema, prefix = "", depth = 1): SchemaField[] {
  if (depth > MAX_DEPTH) return [];
  if (schema.items) return listFields(schema.items, `${prefix}[]`, depth);
  const fields =
    choicesOf(schema)?.flatMap((choice) => listFields(choice, prefix, depth)) ??
    Object.entries(schema.properties ?? {}).flatMap(([key, field]) => {
      const name = prefix ? `${prefix}.${key}` : key;
      return [describeField(name, field, schema.required?.includes(key)), ...listFields(field, name, depth + 1)];
    });
  return [...new Map(fields.map((field) => [field.name, field])).values()];
}

function sampleOf(schema: Schema): unknown {
  const [choice] = choicesOf(schema) ?? [];
  if (choice) return sampleOf(choice);
  if (schema.type === "object") {
    const needed = (schema.required ?? []).map((key) => [key, schema.properties?.[key] ?? {}] as const);
    return Object.fromEntries(needed.map(([key, field]) => [key, sampleOf(field)]));
  }
  const blanks: Record<string, unknown> = { array: [], boolean: true, number: 1, integer: 1 };
  return schema.default ?? schema.const ?? schema.enum?.[0] ?? blanks[String(schema.type)] ?? "…";
}

/** A command with the required fields, to copy and fill in. */
export function curlCommand({ method, path, requestBody }: Endpoint, origin: string) {
  const json = requestBody?.content["application/json"]?.schema;
  const body = json
    ? `--json '${JSON.stringify(sampleOf(json))}'`
    : requestBody && "-H 'Content-Type: application/octet-stream' --data-binary @FILE";
  const verb = { GET: "", HEAD: "-I " }[method] ?? `-X ${method} `;
  return [`curl ${verb}'${origin}${path}'`, '-H "Authorization: Bearer $VITRINE_KEY"', body]
    .filter(Boolean)
    .join(" \\\n  ");
}
