import { expect, test } from "vitest";
import { editFormatOf } from "@/components/artifacts/editor/edit-format";
import { cleanContentType } from "@/lib/artifacts/file-labels";
import { classifyArtifact } from "@/lib/contract/classify-artifact";
import { findViewer } from "./viewers";

function artifactOf(fileName, labels = {}) {
  const contentType = cleanContentType(labels.contentType, fileName);
  const artifact = { fileName, tags: [], metadata: {}, body: "bytes", ...labels, contentType };
  return { ...artifact, kind: classifyArtifact(artifact) };
}

test.each([
  ["mesh", "a.e a.EXO a.e.4.0 a.stl a.vtk a.vtu a.obj a.ply a.glb"],
  ["ifc", "a.ifc"],
  ["mermaid", "a.mmd a.mermaid"],
  ["pdf", "a.pdf"],
  ["table", "a.csv a.xls a.ods a.parquet a.jsonl a.TSV a.xlsx"],
  ["docx", "a.docx"],
  ["document", "a.odt a.rtf a.epub a.eml"],
  ["pages", "a.pptx a.odp a.tif"],
  ["archive", "a.zip"],
  ["html", "a.html a.htm"],
  ["image", "a.png a.jpg a.webp a.svg a.heic"],
  ["media", "a.mp4 a.mp3"],
  ["json", "a.json a.geojson"],
  ["markdown", "a.md"],
  ["code", "a.py a.ts a.log a.txt a.inp a.i a.yaml Dockerfile"],
  [undefined, "a.bin a.ppt a.tar a.gz a"],
])("the viewer %s shows %s", (viewer, names) => {
  for (const name of names.split(" ")) expect(findViewer(artifactOf(name))?.name, name).toBe(viewer);
});

const visualization = (...tags) => ({ metadata: { type: "visualization" }, tags });

// Most of these suit two viewers, so they hold the list to its order.
test.each([
  ["citation", "a.csv", { tags: ["citation"] }],
  ["citation", "a.pdf", { body: "none" }],
  ["mesh", "a", visualization("exodus")],
  ["mesh", "a", visualization("stl")],
  ["mesh", "a.txt", visualization("vtk")],
  ["ifc", "a", visualization("ifc")],
  ["mermaid", "a", { ...visualization("mermaid"), body: "text" }],
  ["mermaid", "a.md", { tags: ["mermaid"] }],
  ["mesh", "a.obj", { contentType: "text/plain" }],
  ["table", "a.csv", { tags: ["data"], body: "text" }],
  ["table", "a.csv", { contentType: "application/vnd.ms-excel" }],
  ["table", "a.xlsx", { contentType: "application/zip" }],
  ["docx", "a.docx", { contentType: "application/zip", tags: ["report"] }],
  ["html", "a.html", { body: "text" }],
  ["chart", "a.png", { producerAgentId: "generate_chart" }],
  ["image", "a.svg", { body: "text" }],
  ["json", "a", { body: "json", tags: ["report"] }],
  ["json", "a.json", { body: "text" }],
  ["markdown", "a", { body: "text" }],
  ["markdown", "a.txt", { tags: ["report"] }],
  ["code", "a.py", { body: "text" }],
  ["code", "a.txt", { body: "text" }],
  [undefined, "a.ppt", { tags: ["report"] }],
])("the viewer %s shows %s with %j", (viewer, name, labels) => {
  expect(findViewer(artifactOf(name, labels))?.name).toBe(viewer);
});

test("only text can be edited by hand", () => {
  const names = ["a.md", "a.mmd", "a.json", "a.html", "a.svg", "a.py", "a.csv", "a.xlsx", "a.docx", "a.png", "a.ifc"];
  const formats = names.flatMap((name) => editFormatOf(artifactOf(name)) ?? []);
  expect(formats).toEqual(["markdown", "mermaid", "json", "html", "svg", "text", "text"]);
});
