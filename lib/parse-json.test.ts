import { expect, test } from "vitest";
import { parseJson } from "./parse-json";

const parse = (text) => parseJson(Buffer.from(text));
const nested = (depth, inner = "") => "[".repeat(depth) + inner + "]".repeat(depth);

test("brackets and commas in text do not count", () => {
  const text = `\\"${"[,".repeat(1_100_000)}\\`;
  expect(parse(JSON.stringify({ text }))).toEqual({ text });
  expect(parse(" ")).toEqual({});
});

test("the limits are reached and not passed", () => {
  expect(parse(nested(200))).toHaveLength(1);
  expect(() => parse(nested(201))).toThrow("200 levels");
  expect(parse(JSON.stringify(Array(1_000_000).fill(0)))).toHaveLength(1_000_000);
  expect(() => parse(JSON.stringify(Array(1_000_001).fill(0)))).toThrow("1,000,000 names and values");
  const objectOf = (length) => `{${Array.from({ length }, (_, index) => `"k${index}":0`)}}`;
  expect(parse(`[${objectOf(50_000)},${objectOf(50_000)}]`)).toHaveLength(2);
  expect(() => parse(objectOf(50_001))).toThrow("50,000 fields");
  expect(() => parse(nested(199, Array(200_000).fill(0).join()))).toThrow("deeply nested");
});
