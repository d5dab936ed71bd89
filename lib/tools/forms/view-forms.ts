import { formats } from "@/lib/contract/formats";
import type { FieldForm, ToolForm } from "@/lib/contract/tool-form";
import type { View } from "@/lib/views/view";
import { views } from "@/lib/views/views";
import { textFormats } from "./formats-of-views";

type Fields = ToolForm["fields"];

/** Shows each option only for the formats whose view takes it. Options without words here are folded. */
function byFormat(optionsOf: (view: View) => object | undefined, worded: Fields): Fields {
  const takers = new Map<string, NonNullable<FieldForm["formats"]>>();
  for (const { name, view } of [...formats, { name: "unknown", view: undefined } as const]) {
    for (const option of Object.keys(optionsOf(views[view ?? "text"]) ?? {})) {
      takers.set(option, [...(takers.get(option) ?? []), name]);
    }
  }
  const names = new Set([...Object.keys(worded), ...takers.keys()]);
  return Object.fromEntries(
    [...names].map((name) => [name, { formats: takers.get(name), ...(worded[name] ?? { folded: true }) }]),
  );
}

const step = { label: "Time step", placeholder: "The last", hint: "The first is 0." };
const point = { control: "point" } as const;

export const inspectForm: ToolForm = {
  summary: "Shows what is in a file. Choose only the file for an overview.",
  fields: byFormat((view) => view.inspector.selectors, {
    artifactId: {},
    search: { label: "Search for" },
    page: { label: "Page or slide" },
    sheet: { choices: "tables", formats: ["workbook", "xls", "ods"] },
    filter: {
      label: "Only rows where",
      control: "filter",
      hint: 'Text that the cell holds, or a test such as "> 10" or "1..5".',
    },
    sortBy: { choices: "columns", placeholder: "The file's order" },
    descending: { label: "Highest first" },
    variable: { choices: "variables", placeholder: "None" },
    step: { ...step, formats: ["exodus"] },
    history: { label: "Follow it through time", formats: ["exodus"] },
    block: { choices: "blocks", placeholder: "All" },
    storey: { choices: "storeys", placeholder: "All" },
    type: { label: "Kind of element", choices: "types", placeholder: "All" },
    columns: { label: "Only these columns", choices: "columns", folded: true },
    globalId: { label: "One element's GlobalId", folded: true },
    node: { label: "At node", folded: true },
    element: { label: "In element", folded: true },
    point: { ...point, label: "Nearest to point", folded: true },
    line: {
      label: "Along a line",
      folded: true,
      fields: { from: point, to: point, samples: { label: "Number of points" } },
    },
    location: { label: "Variable stored at", folded: true },
    offset: { label: "Skip the first", hint: "Rows, entries or characters.", folded: true },
    limit: { label: "Show at most", folded: true },
    encoding: { placeholder: "windows-1252", formats: [...textFormats, "ifc", "unknown"], folded: true },
  }),
};

const drawn = formats.flatMap(({ name, view }) => (view && (views[view] as View).picture ? name : []));

export const renderForm: ToolForm = {
  summary: "Makes a picture of a page, a slide, a mesh or a building.",
  fields: byFormat((view) => view.picture?.options, {
    artifactId: { accepts: drawn },
    page: { label: "Page or slide", placeholder: "1" },
    figure: { label: "Number of the figure" },
    variable: { label: "Colour by", choices: "variables", placeholder: "The main result" },
    step: { ...step, formats: ["exodus"] },
    storey: { choices: "storeys", placeholder: "All" },
    camera: { label: "Seen from", options: { iso: "A corner" } },
    plan: { label: "Cut and seen from above, as a plan" },
    blocks: { label: "Only these blocks", choices: "blocks", folded: true },
    types: { label: "Only these kinds of element", choices: "types", folded: true },
    highlight: { label: "Mark these GlobalIds", folded: true },
    unit: { label: "Unit for the legend", folded: true },
    scale: { label: "Scale of the displacements", placeholder: "1", hint: 'A number, or "auto".', folded: true },
    range: { label: "Range of the colours", folded: true, fields: { min: { label: "From" }, max: { label: "To" } } },
    clip: {
      label: "Cut it open",
      folded: true,
      fields: { axis: {}, at: { placeholder: "The middle" }, flip: { label: "Keep the other side" } },
    },
    minus: { label: "Compare with", accepts: ["exodus", "mesh", "ifc"], folded: true },
    width: { label: "Width in pixels", folded: true },
    height: { label: "Height in pixels", folded: true },
  }),
};
