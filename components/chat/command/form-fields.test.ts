import { expect, test } from "vitest";
import { inputJsonSchemaOf } from "@/lib/tools/input-json-schema";
import { parseToolInput } from "@/lib/tools/parse-tool-input";
import { builtInTools } from "@/lib/tools/registry";
import { activeFields, fieldsOf, inputOf, WAY, withValue } from "./form-fields";
import { parsePastedRows } from "./pasted-rows";
import { startingValues } from "./starting-values";

const files = ["photo.jpg", "Sales 2024.csv", "2023.csv", "book.xlsx", "run.e", "house.ifc", "a.pdf"].map((id) => ({
  id,
  fileName: id,
}));
const find = (id) => files.find((file) => file.id === id);
const toolOf = (name) => builtInTools.find((tool) => tool.name === name);
const formOf = (name) => fieldsOf(inputJsonSchemaOf(toolOf(name)), toolOf(name).form?.fields);
const shown = (name, values) =>
  activeFields(formOf(name), values, find).flatMap((field) => (field.folded ? [] : field.name));
const flat = (fields) => fields.flatMap((field) => [field, ...flat(field.children)]);

test.each(builtInTools.map((tool) => [tool.name, tool]))("%s has a short form in a person's words", (name, tool) => {
  const fields = formOf(name);
  expect(fields.map((field) => field.name)).toEqual(expect.arrayContaining(Object.keys(tool.form?.fields ?? {})));
  expect(tool.form).toBeDefined();
  for (const { id } of files) expect(shown(name, { artifactId: id }).length).toBeLessThanOrEqual(7);
  const words = flat(fields).flatMap(({ label, hint }) => [label, hint ?? ""]);
  expect(words.filter((text) => /artifact|`|\bid\b/i.test(text))).toEqual([]);
  expect(flat(fields).flatMap(({ control, name }) => (control === "json" && name !== "json" ? name : []))).toEqual([]);
});

test("a chart asks only what the chosen file needs", () => {
  expect(shown("generate_chart", { artifactId: "2023.csv", type: "bar" })).toEqual([
    "artifactId",
    "type",
    "x",
    "y",
    "title",
  ]);
  expect(shown("generate_chart", { artifactId: "book.xlsx" })).toContain("sheet");
  expect(shown("generate_chart", { artifactId: "run.e" })).toContain("history");
  expect(shown("render_view", { artifactId: "a.pdf" })).toEqual(["artifactId", "page"]);
  expect(shown("inspect_artifact", { artifactId: "house.ifc" })).toEqual(["artifactId", "search", "storey", "type"]);
});

test("attachments go where they fit, and none of two tables is dropped", () => {
  const start = (name) => {
    const input = inputOf(formOf(name), startingValues(formOf(name), files.slice(0, 3)), find);
    return input;
  };
  expect(start("generate_chart")).toEqual({ artifactId: "Sales 2024.csv", type: "bar" });
  expect(start("generate_spreadsheet")).toEqual({
    sheets: [{ artifactId: "Sales 2024.csv" }, { artifactId: "2023.csv" }],
  });
  expect(start("query_data").sources.map(({ as }) => as)).toEqual(["sales_2024", "t_2023"]);
  expect(start("edit_image")).toEqual({ artifactIds: ["photo.jpg"] });
});

test("what a form no longer shows is not sent", () => {
  const fields = formOf("generate_chart");
  const values = { artifactId: "book.xlsx", sheet: "Q1", x: "Month", type: "line", bins: 5, title: "T" };
  expect(withValue(fields, values, "artifactId", "2023.csv")).toEqual({
    artifactId: "2023.csv",
    type: "line",
    bins: 5,
    title: "T",
  });
  const pasted = { ...withValue(fields, values, WAY, "Paste rows"), rows: [["a"], ["1"]] };
  expect(inputOf(fields, pasted, find)).toEqual({ rows: [["a"], ["1"]], type: "line", title: "T" });
});

test("an empty replacement deletes the passage", () => {
  const input = inputOf(formOf("edit_artifact"), { artifactId: "a", edits: [{ find: "x" }] }, find);
  expect(parseToolInput(toolOf("edit_artifact"), input).edits).toEqual([{ find: "x", replace: "" }]);
});

test.each([
  [
    'Item\tCost\r\n"Two\nlines"\t1,200\r\n\t\r\n',
    [
      ["Item", "Cost"],
      ["Two\nlines", "1,200"],
    ],
  ],
  [
    "Ort;Preis\nKöln;1,5\n",
    [
      ["Ort", "Preis"],
      ["Köln", "1,5"],
    ],
  ],
  [
    "a, b\n1, 2",
    [
      ["a", "b"],
      ["1", "2"],
    ],
  ],
  ["Cost\n1,200\n2,400\n950", [["Cost"], ["1,200"], ["2,400"], ["950"]]],
])("pasted %j gives its cells", (text, rows) => {
  expect(parsePastedRows(text)).toEqual(rows);
});
