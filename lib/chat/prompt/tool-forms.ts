import type { ViewName } from "@/lib/contract/formats";
import type { NamedModel } from "@/lib/models/reach-model";
import type { ToolDefinition } from "@/lib/models/stream-step";
import { type JsonSchema, type PortableSchema, portableSchema } from "@/lib/models/wire/portable-schema";
import type { Tool } from "@/lib/tools/define-tool";
import { inputJsonSchemaOf } from "@/lib/tools/input-json-schema";
import { clipText } from "./clip";
import { estimateJsonTokens } from "./estimate-tokens";

const MAX_DESCRIPTION_CHARACTERS = 4500;
const SENTENCE_TOKENS = 70;
/** What a chat template puts around a tool. */
const FRAME_TOKENS = 20;

const forAll = new WeakMap<JsonSchema, PortableSchema>();
const forClaude = new WeakMap<JsonSchema, PortableSchema>();

/** The tool's schema as this model is given it, or why it cannot be. */
export function schemaFor({ provider, model }: Pick<NamedModel, "provider" | "model">, tool: Tool): PortableSchema {
  const strictNames = provider === "anthropic" || /claude/i.test(model);
  const [known, original] = [strictNames ? forClaude : forAll, inputJsonSchemaOf(tool)];
  const portable = known.get(original) ?? portableSchema(original, { strictNames });
  known.set(original, portable);
  return portable;
}

export const definitionTokens = (definition: ToolDefinition) => estimateJsonTokens(definition) + FRAME_TOKENS;

export const wholeForm = ({ name, description }: Tool, schema: JsonSchema): ToolDefinition => ({
  name,
  description: description.slice(0, MAX_DESCRIPTION_CHARACTERS).toWellFormed(),
  schema,
});

export const firstSentence = (text: string) =>
  clipText(/^.*?[.!?](?=\s|$)/s.exec(text)?.[0] ?? text.slice(0, 1000), SENTENCE_TOKENS);

/** Without the bounds of its values, and with each description put through `reword`. */
function plainer(schema: JsonSchema, reword: (text: string) => string | undefined): JsonSchema {
  return JSON.parse(JSON.stringify(schema), (key, value) => {
    if (key === "description" && typeof value === "string") return reword(value);
    return ["minimum", "maximum"].includes(key) && typeof value === "number" ? undefined : value;
  });
}

/** With its required fields, and then these in their order. */
function withFields(schema: JsonSchema, names: string[]): JsonSchema {
  const properties: Record<string, unknown> = Object(schema.properties);
  const kept = [...((schema.required ?? []) as string[]), ...names].filter((name) => Object.hasOwn(properties, name));
  return { ...schema, properties: Object.fromEntries(kept.map((name) => [name, properties[name]])) };
}

export const FORMS_WITH_ALL_FIELDS = 3;

/**
 * Ever shorter definitions of a tool, for a small window. Unless `hasAllFields`, they begin without the fields that
 * do not matter for files of these views. The tool itself still takes all of its input.
 */
export function* formsOf(
  tool: Tool,
  given: JsonSchema,
  views: (ViewName | undefined)[],
  hasAllFields = false,
): Generator<ToolDefinition> {
  const insisted = hasAllFields ? undefined : tool.need?.insistsOn;
  const whole = insisted ? { ...given, required: [...((given.required ?? []) as string[]), ...insisted] } : given;
  const fields = tool.need?.fieldsFor?.(views);
  const schema = fields
    ? withFields(whole, [...fields, ...(hasAllFields ? Object.keys(Object(whole.properties)) : [])])
    : whole;
  yield wholeForm(tool, schema);
  const brief = { name: tool.name, description: firstSentence(tool.description) };
  yield { ...brief, schema: plainer(schema, firstSentence) };
  const wordless = plainer(schema, () => undefined);
  yield { ...brief, schema: wordless };
  // The fields that matter most come first in a schema.
  const names = Object.keys(Object(schema.properties));
  for (let count = names.length - 2; count >= 4; count -= 2) {
    yield { ...brief, schema: withFields(wordless, names.slice(0, count)) };
  }
}
