import type { FieldForm, ToolForm } from "@/lib/contract/tool-form";
import { formatsOfViews } from "./formats-of-views";

const tables = [...formatsOfViews("table"), "json" as const];
const [FILE, PASTED, SQL] = ["From a file", "Paste rows", "SQL"];

const sql = { label: "SQL", control: "code", placeholder: "SELECT …", required: true } satisfies FieldForm;
const sources = {
  label: "Files",
  control: "sources",
  accepts: [...tables, ...formatsOfViews("mesh", "ifc"), "text"],
} satisfies FieldForm;

const data: ToolForm["fields"] = {
  artifactId: { label: "Data", way: FILE, required: true, accepts: [...tables, "exodus", "text"] },
  sheet: { way: FILE, choices: "tables", formats: ["workbook", "xls", "ods", "json"] },
  history: {
    label: "Through time",
    hint: "Without a place, you get the highest and lowest value of the whole model.",
    way: FILE,
    formats: ["exodus"],
    required: true,
    fields: {
      variables: { choices: "variables" },
      node: { label: "At node", folded: true },
      element: { label: "In element", folded: true },
      point: { label: "Nearest to point", control: "point", folded: true },
    },
  },
  rows: { way: PASTED, control: "rows", required: true },
  sources: { ...sources, way: SQL },
  sql: { ...sql, way: SQL },
};

const type = (...types: string[]) => ({ type: types });
const combining = type("bar", "line", "area", "pie");

export const chartForm: ToolForm = {
  summary: "Draws a chart from a file, from pasted rows or from a query.",
  fields: {
    ...data,
    type: { label: "Chart type", start: "bar", options: { heatmap: "Heat map" } },
    x: { label: "Labels (x axis)", choices: "columns", placeholder: "Automatic" },
    y: {
      label: "Values (y axis)",
      choices: "columns",
      hint: "Choose none to draw every column of numbers.",
      when: type("bar", "line", "area", "pie", "scatter", "heatmap"),
    },
    value: { label: "Colour by", choices: "numbers", placeholder: "Number of rows", when: type("heatmap") },
    title: {},
    series: { label: "One series for each", choices: "columns", placeholder: "None", folded: true },
    aggregate: {
      label: "Combine rows with one label",
      placeholder: "Automatic",
      options: { min: "Lowest", max: "Highest" },
      folded: true,
    },
    groupDates: { label: "Group dates by", placeholder: "Do not group", when: combining, folded: true },
    bins: { label: "Number of bars", when: type("histogram"), folded: true },
    xLabel: { label: "Name of the x axis", folded: true },
    yLabel: { label: "Name of the y axis", folded: true },
    stacked: { label: "Stack the series", when: type("bar", "area", "histogram"), folded: true },
    horizontal: { label: "Lay the bars on their side", when: type("bar"), folded: true },
    logScale: { label: "Logarithmic scale", folded: true },
    format: { options: { png: "PNG", svg: "SVG" }, folded: true },
    width: { label: "Width in pixels", folded: true },
    height: { label: "Height in pixels", folded: true },
  },
};

export const spreadsheetForm: ToolForm = {
  summary: "Makes an Excel workbook or a CSV from files, pasted rows or a query.",
  fields: {
    ...data,
    sheet: { ...data.sheet, placeholder: "All sheets" },
    sheets: {
      way: "Several sheets",
      required: true,
      fields: {
        name: { label: "Name of the sheet" },
        ...data,
      },
    },
    fileName: {},
    format: { placeholder: "By the name, else Excel", options: { xlsx: "Excel (.xlsx)", csv: "CSV" } },
  },
};

export const queryForm: ToolForm = {
  summary: "Sums, groups and joins whole tables with one SELECT, in DuckDB's SQL.",
  fields: {
    sources,
    sql,
    saveAs: {
      label: "Save the result as",
      placeholder: "result.xlsx",
      hint: "A name that ends in .xlsx, .csv or .parquet.",
    },
  },
};
