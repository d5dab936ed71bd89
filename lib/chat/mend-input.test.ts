import { expect, test } from "vitest";
import { createArtifact } from "@/lib/tools/create-artifact";
import { editArtifact } from "@/lib/tools/edit-artifact";
import { generateSpreadsheet } from "@/lib/tools/generate-spreadsheet";
import { generateZip } from "@/lib/tools/generate-zip";
import { inputJsonSchemaOf } from "@/lib/tools/input-json-schema";
import { inspectArtifact } from "@/lib/tools/inspect/inspect-artifact";
import { queryData } from "@/lib/tools/query-data";
import { mendInput } from "./mend-input";

const mend = (tool, input) =>
  mendInput(input, inputJsonSchemaOf(tool), (name) => (name === "a.csv" ? "ID" : undefined));

test.each([
  [inspectArtifact, { artifact_id: "x", limit: 0, sheet: "", filter: {}, page: null }, { artifactId: "x" }],
  [
    inspectArtifact,
    { artifactId: "a.csv", limit: "5", descending: "true" },
    { artifactId: "ID", limit: 5, descending: true },
  ],
  [generateZip, { artifactIds: '["a.csv", "x"]' }, { artifactIds: ["ID", "x"] }],
  [generateZip, { artifactIds: "x" }, { artifactIds: ["x"] }],
  [
    queryData,
    { sql: "1", sources: { artifact_id: "a.csv", as: "a", table: "" } },
    { sql: "1", sources: [{ artifactId: "ID", as: "a" }] },
  ],
])("a slip with one meaning is mended (%#)", (tool, input, meant) => {
  expect(mend(tool, input)).toEqual(meant);
});

test.each([
  [inspectArtifact, { artifactId: "b.csv", step: 0, limit: "many", row_filter: 1, constructor: 1 }],
  [inspectArtifact, { artifactId: "x", artifact_id: "y", search: "5", filter: { unit_price: "" } }],
  [editArtifact, { artifactId: "x", edits: [{ find: "a.csv", replace: "" }] }],
  [createArtifact, { fileName: "a.csv", json: [] }],
  [generateSpreadsheet, { rows: [{ artifactId: "a.csv", unit_price: "" }, ["007", null, ""]] }],
])("what may be meant as it stands is left (%#)", (tool, input) => {
  expect(mend(tool, input)).toEqual(input);
});
