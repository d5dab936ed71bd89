import { describe, expect, test } from "vitest";
import { artifactKinds } from "./artifact";
import { classifyArtifact } from "./classify-artifact";
import { extensionOf } from "./file-names";

const classify = (fields) =>
  classifyArtifact({ fileName: "thing", contentType: "application/octet-stream", body: "bytes", ...fields });
const named = (kind, ...names) => names.map((fileName) => [{ fileName }, kind]);
const typed = (kind, ...types) => types.map((contentType) => [{ contentType }, kind]);
const tagged = (kind, ...tags) => tags.map((tag) => [{ tags: ["other", tag] }, kind]);

describe("each rule", () => {
  test.each([
    ...artifactKinds.map((kind) => [{ fileName: "a.png", metadata: { type: kind.toUpperCase() } }, kind]),
    ...["spreadsheet", "constructor", 7, null].map((type) => [{ metadata: { type } }, "unknown"]),
    ...named("ifc", "a.ifc", "A.IFC", "a.ifczip"),
    ...named("visualization", "a.vti", "a.vtr", "a.VTS", "a.stp", "a.iges"),
    ...named("exodus", "a.exo", "a.e", "a.ex2", "a.exii", "a.g", "A.E"),
    ...named("pdf", "a.pdf", "a.b.PDF"),
    [{ uri: "https://example.org/a.IFC?download=b.pdf#c.e" }, "ifc"],
    [{ uri: "s3://bucket/run/out.e" }, "exodus"],
    [{ uri: "/data/run/out.e" }, "exodus"],
    [{ uri: "https://example.org/get.php?id=1", fileName: "a.pdf" }, "pdf"],
    [{ uri: "https://host.pdf" }, "unknown"],
    [{ uri: "https://example.org/a.pdf/view" }, "unknown"],
    ...["ifc", "exodus", "pdf", "data", "report", "mermaid"].flatMap((kind) => tagged(kind, kind.toUpperCase())),
    ...tagged("reference", "reference", "Citation"),
    ...tagged("visualization", "visualization", "VTK"),
    ...named("file", "a.csv", "a.XLSX", "a.zip", "a.tar", "a.tar.gz", "a.txt", "a.log", "a.inp", "a.i"),
    ...typed("ifc", "model/ifc", "Application/IFC"),
    ...typed("pdf", "application/pdf"),
    ...typed("data", "application/json; charset=utf-8"),
    ...typed("report", "text/markdown"),
    ...typed("visualization", "model/stl", "model/gltf+json"),
    ...typed("mermaid", "text/vnd.mermaid", "text/x-mermaid"),
    ...named("visualization", "a.STL", "a.vtk", "a.vtp", "a.vtu", "a.obj", "a.ply", "a.glb"),
    ...named("mermaid", "a.mmd", "a.mermaid"),
    ...named("exodus", "out.e.4.0", "out.e-s002", "out.exo.128.017", "OUT.E-S002.4.1", "out.e-s.0002"),
    ...named("data", "a.json"),
    [{ body: "json" }, "data"],
    ...named("report", "a.md"),
    [{ body: "text" }, "report"],
    ...typed("file", "image/png", "audio/mpeg", "video/mp4", "text/html", "application/xml", "application/x-tar"),
    ...typed("file", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"),
    ...named("file", "a.JPG", "a.docx"),
    ...named("unknown", "e", "a.xyz", "release.4.0", "a.e.bak", ""),
    ...typed("unknown", "", "application/x-made-up"),
  ])("%j is %s", (fields, kind) => expect(classify(fields)).toBe(kind));
});

describe("the order of the rules", () => {
  const steps = [
    [{ metadata: { type: "reference" } }, "reference"],
    [{ uri: "https://example.org/a.ifc" }, "ifc"],
    [{ tags: ["mermaid"] }, "mermaid"],
    [{ fileName: "a.csv" }, "file"],
    [{ contentType: "application/pdf" }, "pdf"],
    [{ body: "json" }, "data"],
  ];

  test.each(steps.map(([, kind], index) => [index + 1, kind]))("step %i beats all later ones", (step, kind) => {
    expect(classify(Object.assign({}, ...steps.slice(step - 1).map(([fields]) => fields)))).toBe(kind);
  });

  test.each([
    [{ uri: "https://example.org/a.pdf", fileName: "a.ifc" }, "pdf"],
    [{ tags: ["vtk", "citation", "report", "data"] }, "data"],
    [{ tags: ["visualization", "exodus"] }, "exodus"],
    [{ fileName: "a.txt", body: "text" }, "file"],
    [{ fileName: "a.stl", contentType: "application/json" }, "data"],
    [{ fileName: "a.mmd", body: "text" }, "mermaid"],
    [{ fileName: "a.md", body: "json" }, "data"],
    [{ fileName: "a.json", body: "text" }, "data"],
    [{ contentType: "image/svg+xml", body: "text" }, "report"],
    [{ fileName: "out.e.4.0", tags: ["data"] }, "data"],
    [{ fileName: "out.e.4.1", contentType: "text/troff" }, "exodus"],
  ])("%j is %s", (fields, kind) => expect(classify(fields)).toBe(kind));
});

test.each([
  ["Report.Final.PDF", "pdf"],
  ["folder.d/readme", ""],
  ["trailing.", ""],
])("the extension of %s is '%s'", (name, extension) => expect(extensionOf(name)).toBe(extension));
