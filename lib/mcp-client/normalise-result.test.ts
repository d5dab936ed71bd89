import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { normaliseResult } from "./normalise-result";

const png = Buffer.concat([Buffer.from("89504e470d0a1a0a0000", "hex"), randomBytes(5_000_000)]).toString("base64");
const text = (text) => ({ content: [{ type: "text", text }] });

test.each([
  ["bare", text(png)],
  ["wrapped in lines", text(png.replace(/.{76}/g, "$&\n"))],
  ["in Markdown", text(`See ![chart](data:image/png;base64,${png}).`)],
  ["in JSON with escaped slashes", text(JSON.stringify({ a: [{ b: png }] }).replaceAll("/", "\\/"))],
  ["in JSON inside JSON", text(JSON.stringify({ body: JSON.stringify({ image: png }) }))],
  ["in text and structured content alike", { ...text(JSON.stringify({ png })), structuredContent: { png } }],
])("a 5 MB image %s becomes one image block, and leaves little text", async (_name, result) => {
  const { content, structuredContent } = await normaliseResult(result);
  expect(content.map((block) => [block.type, block.mimeType, block.base64 === png])).toEqual([
    ["text", undefined, false],
    ["image", "image/png", true],
  ]);
  expect(JSON.stringify([content[0], structuredContent]).length).toBeLessThan(300);
});

test("unknown bytes take the type that stands beside them", async () => {
  const blob = randomBytes(3000).toString("base64");
  const { content } = await normaliseResult({ content: [], structuredContent: { mime_type: "model/stl", blob } });
  expect(content).toMatchObject([{ type: "resource", mimeType: "model/stl", blob }]);
});

test.each([
  "GATTACA".repeat(500),
  "0a1b2c3d".repeat(500),
  `{ "id": 12345678901234567890, "a": "${"word ".repeat(99)}" }`,
])("text that holds no file is kept to the letter (%#)", async (words) =>
  expect((await normaliseResult(text(words))).content).toEqual(text(words).content),
);
