import { z } from "zod";
import type { Tool } from "./define-tool";

const jsonSchemas = new WeakMap<z.ZodType, Record<string, unknown>>();

export function inputJsonSchemaOf({ input, inputJsonSchema }: Tool): Record<string, unknown> {
  if (inputJsonSchema) return inputJsonSchema;
  const schema =
    jsonSchemas.get(input) ?? z.toJSONSchema(input, { io: "input", target: "draft-7", unrepresentable: "any" });
  jsonSchemas.set(input, schema);
  return schema;
}
