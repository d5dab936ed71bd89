import { AppError } from "@/lib/errors";
import { parseInput } from "@/lib/parse-input";
import type { Tool } from "./define-tool";
import { inputJsonSchemaOf } from "./input-json-schema";
import { findUnknownFields } from "./unknown-fields";

const MAX_NAMED_FIELDS = 5;
const MAX_NAME_CHARACTERS = 60;

const quoted = (names: string[]) => names.map((name) => `\`${name.slice(0, MAX_NAME_CHARACTERS)}\``).join(", ");

/**
 * Validates a tool's input. A field that the tool does not know is refused at any depth, since dropping it would
 * answer another question than the one asked. Use `z.looseObject` or `z.record` where any field is welcome.
 */
export function parseToolInput(tool: Tool, input: unknown): unknown {
  const what = `The input for ${tool.name}`;
  const unknown = findUnknownFields(inputJsonSchemaOf(tool), input);
  if (!unknown) return parseInput(tool.input, input, what);
  const { path, names, taken } = unknown;
  const place = path.length > 0 ? quoted([path.join(".")]) : "This tool";
  const lacks = `${place} has no field ${quoted(names.slice(0, MAX_NAMED_FIELDS))}`;
  throw new AppError("invalid_request", `${what} is not valid. ${lacks}. It takes ${quoted(taken) || "none"}.`);
}
