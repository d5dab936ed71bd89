import { expect, test } from "vitest";
import { acceptingArtifactIds, fileFormOf, resolveArguments } from "./artifact-arguments";

test.each([
  ["source", { format: "uri" }, "url"],
  ["imageUrl", {}, "url"],
  ["image", { description: "A link to the picture" }, "url"],
  ["data", { format: "uri", description: "URL or data URI of the file" }, "urlOrDataUrl"],
  ["image", { description: "A base64 data URL" }, "dataUrl"],
  ["image", { pattern: "^data:image/" }, "dataUrl"],
  ["blob", { contentEncoding: "base64" }, "base64"],
  ["file_b64", {}, "base64"],
  ["fileBase64", {}, "base64"],
  ["content", { description: "Base64-encoded bytes, without the data: prefix" }, "base64"],
  ["issueId", { description: "The hourly curl job" }, undefined],
  ["urlKind", { enum: ["a"] }, undefined],
])("%s %j takes %s", (name, schema, form) => expect(fileFormOf({ type: "string", ...schema }, name)).toBe(form));

const schema = {
  type: "object",
  properties: {
    note: { type: "string" },
    other: { type: "string" },
    pictures: { type: "array", description: "URLs of pictures", items: { type: "string" } },
    optional: { description: "In base64", anyOf: [{ type: "string" }, { type: "null" }] },
    files: { type: "array", items: { $ref: "#/$defs/file" } },
  },
  $defs: {
    file: { type: "object", properties: { bytes: { type: "string", format: "byte" }, next: { $ref: "#/$defs/file" } } },
  },
};

test("ids are replaced only where a file is taken, at any depth", async () => {
  const input = {
    note: "ID",
    other: { artifactId: "ID" },
    pictures: ["ID", "https://example.test/a.png"],
    optional: "ID",
    files: [{ next: { bytes: "ID" } }],
  };
  const options = { idOf: (text) => (text === "ID" ? text : undefined), resolve: async (_id, form) => form };
  expect(await resolveArguments(input, schema, options)).toEqual({
    note: "ID",
    other: "url",
    pictures: ["url", "https://example.test/a.png"],
    optional: "base64",
    files: [{ next: { bytes: "base64" } }],
  });
});

test("callers are told where an id will do, and no format forbids one", () => {
  const { properties, $defs } = acceptingArtifactIds(schema);
  expect($defs.file.properties.bytes).toEqual({ type: "string", description: "An artifact id may be given instead." });
  expect(properties.note).toEqual({ type: "string" });
});
