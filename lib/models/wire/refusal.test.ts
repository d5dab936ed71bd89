import { expect, it } from "vitest";
import { refusalOf } from "./refusal";

const refusal = (message, statusCode = 400) => refusalOf({ statusCode, message }, ["generate_zip", "mcp__a__b"]);

it.each([
  ["request (5000 tokens) exceeds the available context size (4096 tokens), try increasing it", 4096],
  ["This model's maximum context length is 8192 tokens. However, your messages resulted in 9000 tokens.", 8192],
  ["prompt is too long: 210000 tokens > 200000 maximum", 200_000],
  ["The input token count (1100000) exceeds the maximum number of tokens allowed (1048576).", 1_048_576],
  [
    "Trying to keep the first 5000 tokens when context the overflows. However, the model is loaded with context length of only 4096 tokens",
    4096,
  ],
  ["Prompt contains 40000 tokens, too large for model with 32768 maximum context length", 32_768],
  ["Your input exceeds the context window of this model.", undefined],
])("knows %j for a prompt that is too long", (message, windowTokens) => {
  expect(refusal(message)).toMatchObject({ kind: "too-long", windowTokens });
});

it.each([
  "tools.1.custom.input_schema: JSON schema is invalid",
  "Invalid schema for function 'mcp__a__b': array schema missing items",
  "GenerateContentRequest.tools[0].function_declarations[1].parameters: too deep",
])("finds the tool in %j", (message) => {
  expect(refusal(message)).toEqual({ kind: "tool-schema", toolName: "mcp__a__b" });
});

it("takes neither a rate limit nor a bad key for either", () => {
  expect(refusal("Request too large for gpt-6 on tokens per min", 429)).toBeUndefined();
  expect(refusal("Incorrect API key provided", 401)).toBeUndefined();
});
