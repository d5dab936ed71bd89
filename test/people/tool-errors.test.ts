import { readFile } from "node:fs/promises";
import { beforeAll, expect, test } from "vitest";
import { fieldsOf, labelsOf } from "@/components/chat/command/form-fields";
import { wordForPeople } from "@/lib/client/word-for-people";
import { makeIfc } from "../support/make-ifc.ts";
import { documentParts, makeZip, paragraph } from "../support/make-office.ts";
import { meshFixture } from "../support/mesh-fixtures.ts";
import { useTestServer } from "../support/test-server.ts";

const server = useTestServer();
const ids = {};
let tools;

beforeAll(async () => {
  const files = {
    "sales.csv": "region,x,amount\nNorth,1,120\nSouth,2,80\n",
    "notes.txt": "fee and fee",
    "old.txt": Buffer.from("Gr\xfc\xdfe \x81", "latin1"),
    "lists.json": '{"x":[{"a":1,"b":2}],"y":[{"a":1,"b":2}]}',
    "letter.docx": await makeZip(documentParts(paragraph("Dear Ada"))),
    "house.ifc": makeIfc(),
    "run.exo": await readFile(meshFixture("cubes-cdf1.exo").path),
  };
  for (const [name, body] of Object.entries(files)) ids[name] = (await server.admin.upload(name, body)).id;
  ({ tools } = await server.admin.get("/api/tools"));
});

/** The refusal of `input`, as the tool's form shows it. */
async function shown(name, { file, ...input }) {
  const { inputSchema, form } = tools.find((tool) => tool.name === name);
  const json = { ...input, artifactId: ids[file] };
  const { error } = await (await server.admin.request(`/api/tools/${name}`, { json })).json();
  return wordForPeople(error.message, labelsOf(fieldsOf(inputSchema, form.fields)));
}

const sales = { file: "sales.csv", type: "bar" };

test.each([
  ["generate_zip", { fileName: "a.zip" }, /^Give “Files to pack”, “New text files” or both\.$/],
  ["generate_chart", { ...sales, type: "pie", y: ["x", "amount"] }, /one column in “Values \(y axis\)”/],
  ["generate_chart", { ...sales, x: "region", groupDates: "month" }, /^“Group dates by” needs dates.*"region"/],
  ["generate_chart", { ...sales, y: ["y"] }, /^There is no column "y"\. The columns are .*"x"/],
  ["generate_chart", { type: "bar", file: "run.exo" }, /"run\.exo" in “Through time”, or give “SQL”\.$/],
  ["generate_chart", { type: "bar", file: "lists.json" }, /^Set “Sheet” to .*: "x", "y"\.$/],
  ["generate_chart", { type: "bar", file: "letter.docx" }, /^"letter\.docx" is not a table of rows\.$/],
  ["generate_spreadsheet", { fileName: "a", file: "house.ifc" }, /or use \/query_data with “Save as”/],
  ["query_data", { sql: "SELECT 1", sources: [], saveAs: "a.pdf" }, /^“Save the result as” is a file name/],
  ["query_data", { sql: "SELECT 1; SELECT 2", sources: [] }, /“Save the result as” keeps its result/],
  [
    "query_data",
    { sql: "SELECT sql FROM (SELECT 1 AS sq)", sources: [] },
    /^Referenced column "sql".*Did you mean "sq"\?/s,
  ],
  ["create_artifact", { fileName: "a.png", text: "a" }, /Use \/generate_image or \/generate_chart,/],
  ["create_artifact", { fileName: "a.csv", json: [] }, /give its “Text”, or give the rows to \/generate_spreadsheet\./],
  ["edit_artifact", { file: "notes.txt", edits: [{ find: "fee", replace: "" }] }, /“Replace it everywhere”/],
  ["edit_artifact", { file: "old.txt", edits: [{ find: "Gr", replace: "" }] }, /choose its encoding, then edit it\./],
  ["inspect_artifact", { file: "letter.docx", page: 2 }, /“Search for”/],
  ["inspect_artifact", { file: "house.ifc", globalId: "none" }, /“Kind of element” or “Search for”/],
  ["inspect_artifact", { file: "run.exo", node: 1 }, /Give “Variable” as well\. Choose only the file/],
  ["render_view", { file: "sales.csv" }, /^"sales\.csv" has no view to draw\.$/],
  ["render_view", { file: "run.exo", range: { min: 2, max: 1 } }, /“From” must be below “To”/],
  ["search_artifacts", { query: "fee", limit: 9999 }, /^Show at most must be at most/],
])("%s refuses %j in its form's words", async (name, input, expected) => {
  const words = await shown(name, input);
  expect(words).toMatch(expected);
  expect(words).not.toMatch(/`|artifact|\b[a-z]+[A-Z]|(?<![/\w])[a-z]+_[a-z]/);
});
