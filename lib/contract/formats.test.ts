import { expect, test } from "vitest";
import { classifyArtifact } from "./classify-artifact";
import { drawnFormatOf } from "./formats";

const visualization = { type: "visualization" };

test.each([
  ["mesh", { fileName: "result.E" }],
  ["mesh", { fileName: "result.e.4.0" }],
  ["mesh", { fileName: "part.STL" }],
  ["mesh", { fileName: "grid.vti" }],
  ["mesh", { fileName: "field.vtu", tags: ["data"] }],
  ["mesh", { contentType: "model/stl" }],
  ["mesh", { contentType: "model/gltf-binary" }],
  ["mesh", { metadata: visualization, tags: ["Exodus"] }],
  ["mesh", { metadata: visualization, tags: ["stl"] }],
  ["mesh", { tags: ["vtk"] }],
  ["ifc", { fileName: "house.ifc" }],
  ["ifc", { metadata: visualization, tags: ["ifc"] }],
  ["mermaid", { metadata: visualization, tags: ["mermaid"] }],
  ["mermaid", { fileName: "flow.mmd" }],
  ["pdf", { contentType: "application/pdf" }],
  ["pdf", { fileName: "paper.pdf", metadata: { type: "reference" } }],
  [undefined, { fileName: "paper.pdf", metadata: { type: "report" } }],
  [undefined, { fileName: "chart.png", tags: ["visualization"] }],
  [undefined, { fileName: "part.step", contentType: "model/step" }],
  [undefined, { fileName: "notes.txt", tags: ["stl"] }],
])("%s is the drawn format of %j", (format, labels) => {
  const artifact = { fileName: "file", contentType: "application/octet-stream", tags: [], body: "stored", ...labels };
  expect(drawnFormatOf({ ...artifact, kind: classifyArtifact(artifact) })).toBe(format);
});
