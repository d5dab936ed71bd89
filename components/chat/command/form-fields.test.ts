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
  const start = (name) => inputOf(formOf(name), startingValues(formOf(name), files.slice(0, 3)), find);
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
  ['Item\tCost\r\n"Two\nlines"\t1,200\r\n\t\r\n', [["Two\nlines", 1200]]],
  ["Ort;Preis;Menge\nKöln;1,5;1.200\n", [["Köln", 1.5, 1200]]],
  ["Host\n192.168.100.200", [["192.168.100.200"]]],
  ["a, b\n1, -2.5", [[1, -2.5]]],
  ["Cost\n1,200\nN/A\n950", [[1200], ["N/A"], [950]]],
  [
    "Zip\tPart\tDay\tn\n00501\t1E5\t1.2.2025\t\n10115\t12\t3.4.2025\t0",
    [
      ["00501", "1E5", "1.2.2025", null],
      ["10115", "12", "3.4.2025", 0],
    ],
  ],
])("pasted %j gives its cells", (text, rows) => {
  expect(parsePastedRows(text, ".").slice(1)).toEqual(rows);
});

test("a number that can be read two ways is read as the person's own locale writes it", () => {
  expect(parsePastedRows("n\n1,200", ",")[1]).toEqual([1.2]);
});
