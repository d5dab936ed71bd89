export type FileForm = "url" | "dataUrl" | "urlOrDataUrl" | "base64";

type Schema = { [keyword: string]: unknown };

const MAX_DEPTH = 32;

const isObject = (value: unknown): value is Schema =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The form in which a string parameter takes a file: by its keywords, or else by its name and description. */
export function fileFormOf(schema: Schema, name: string): FileForm | undefined {
  if (![schema.type].flat().includes("string") || schema.enum) return undefined;
  const format = String(schema.format);
  if (schema.contentEncoding === "base64" || ["byte", "base64", "binary"].includes(format)) return "base64";
  if (/^data-ur[il]$/.test(format) || String(schema.pattern).startsWith("^data:")) return "dataUrl";

  const words = `${name.replace(/([a-z])([A-Z])/g, "$1 $2").replaceAll("_", " ")}. ${schema.description ?? ""}`;
  const dataUrl = /\bdata[ :-]{0,2}ur[il]s?\b|\bdata:/gi;
  const otherWords = words.replace(dataUrl, "");
  const isUrlFormat = /^(uri|url|iri|uri-reference)$/.test(format);
  const saysUrl = /\b(urls?|uris?|links?|https?)\b/i.test(otherWords);
  const saysBase64 = /base[ -]?64|\bb64\b/i.test(words);
  const refusesDataUrl = /\b(no|not|without)\b[^.]{0,20}\bdata[ :-]/i.test(words);

  if (otherWords !== words && !refusesDataUrl) return saysUrl ? "urlOrDataUrl" : "dataUrl";
  if (isUrlFormat || (saysUrl && !saysBase64)) return "url";
  return saysBase64 ? "base64" : undefined;
}

/** A schema with those that it refers to or combines. */
function variantsOf(schema: unknown, root: Schema, seen = new Set<unknown>()): Schema[] {
  if (!isObject(schema) || seen.has(schema)) return [];
  seen.add(schema);
  const path = typeof schema.$ref === "string" && schema.$ref.startsWith("#") ? schema.$ref.split("/").slice(1) : null;
  const target = path?.reduce<unknown>((node, key) => Object(node)[key], root);
  const others = [target, schema.anyOf, schema.oneOf, schema.allOf].flat();
  return [schema, ...others.flatMap((other) => variantsOf(other, root, seen))];
}

function formAmong(variants: Schema[], name: string, inherited: string) {
  const description = [inherited, ...variants.map((variant) => variant.description ?? "")].join(" ");
  return variants.map((variant) => fileFormOf({ ...variant, description }, name)).find(Boolean);
}

export type ArgumentOptions = {
  /** The artifact that a string names, if it names one. */
  idOf(text: string): string | undefined;
  resolve(id: string, form: FileForm): Promise<string>;
};

/**
 * Replaces each artifact id that stands where the tool takes a file. Elsewhere an id stays as it is, since it may
 * be the tool's own; `{ artifactId }` in place of any string asks for a URL.
 */
export function resolveArguments(input: Schema, root: Schema, { idOf, resolve }: ArgumentOptions): Promise<Schema> {
  async function walkObject(value: Schema, variants: Schema[], depth: number) {
    const entries = [];
    for (const [key, item] of Object.entries(value)) {
      const schemas = variants.map((variant) => Object(variant.properties)[key] ?? variant.additionalProperties);
      entries.push([key, await walk(item, schemas, key, "", depth + 1)]);
    }
    return Object.fromEntries(entries);
  }

  async function walk(value: unknown, schemas: unknown[], name: string, hint: string, depth: number): Promise<unknown> {
    if (depth > MAX_DEPTH) return value;
    const variants = schemas.flatMap((schema) => variantsOf(schema, root));
    if (Array.isArray(value)) {
      const itemSchemas = variants.map((variant) => variant.items);
      const itemHint = variants.map((variant) => variant.description ?? "").join(" ");
      const items = [];
      for (const item of value) items.push(await walk(item, itemSchemas, name, itemHint, depth + 1));
      return items;
    }
    const takesString = variants.some((variant) => [variant.type].flat().includes("string"));
    const isWrapped = takesString && isObject(value) && typeof value.artifactId === "string";
    const text = isWrapped ? value.artifactId : value;
    if (isObject(text)) return walkObject(text, variants, depth);

    const form = formAmong(variants, name, hint) ?? (isWrapped ? "url" : undefined);
    const id = form && typeof text === "string" ? idOf(text) : undefined;
    return form && id ? resolve(id, form) : value;
  }

  return walkObject(input, variantsOf(root, root), 0);
}

/** The schema for our callers: where the tool takes a file, an artifact id is valid too, and the text says so. */
export function acceptingArtifactIds(schema: Schema, name = "", depth = 0): Schema {
  if (depth > MAX_DEPTH) return schema;
  if (fileFormOf(schema, name)) {
    const { format, pattern, contentEncoding, minLength, ...rest } = schema;
    return { ...rest, description: `${schema.description ?? ""} An artifact id may be given instead.`.trim() };
  }
  const adapt = (child: unknown, childName: string): unknown => {
    if (Array.isArray(child)) return child.map((item) => adapt(item, childName));
    return isObject(child) ? acceptingArtifactIds(child, childName, depth + 1) : child;
  };
  const entries = Object.entries(schema).map(([keyword, child]) => {
    if (["items", "anyOf", "oneOf", "allOf"].includes(keyword)) return [keyword, adapt(child, name)];
    if (!["properties", "$defs", "definitions"].includes(keyword) || !isObject(child)) return [keyword, child];
    return [keyword, Object.fromEntries(Object.entries(child).map(([key, item]) => [key, adapt(item, key)]))];
  });
  return Object.fromEntries(entries);
}
