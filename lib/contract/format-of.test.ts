import { expect, test } from "vitest";
import { classifyArtifact } from "./classify-artifact";
import { formatOf } from "./format-of";

const visualization = { type: "visualization" };

test.each([
  ["exodus", { fileName: "result.E" }],
  ["exodus", { fileName: "result.e.4.0" }],
  ["mesh", { fileName: "part.STL" }],
  ["mesh", { fileName: "grid.vti" }],
  ["mesh", { fileName: "field.vtu", tags: ["data"] }],
  ["mesh", { contentType: "model/stl" }],
  ["mesh", { contentType: "model/gltf-binary" }],
  ["exodus", { metadata: visualization, tags: ["Exodus"] }],
  ["mesh", { metadata: visualization, tags: ["stl"] }],
  ["mesh", { tags: ["vtk"] }],
  ["ifc", { fileName: "house.ifc" }],
  ["ifc", { metadata: visualization, tags: ["ifc"] }],
  ["mermaid", { metadata: visualization, tags: ["mermaid"] }],
  ["mermaid", { fileName: "flow.mmd" }],
  ["pdf", { contentType: "application/pdf" }],
  ["pdf", { fileName: "paper.pdf", metadata: { type: "reference" } }],
  [undefined, { fileName: "paper.pdf", metadata: { type: "report" } }],
  ["image", { fileName: "chart.png", tags: ["visualization"] }],
  ["cad", { fileName: "part.step", contentType: "model/step" }],
  ["text", { fileName: "notes.txt", tags: ["stl"] }],
])("%s is the format of %j", (format, labels) => {
  const artifact = { fileName: "file", contentType: "application/octet-stream", tags: [], body: "stored", ...labels };
  expect(formatOf({ ...artifact, kind: classifyArtifact(artifact) })?.name).toBe(format);
});
