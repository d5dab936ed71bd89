import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { formatOf } from "@/lib/contract/format-of";
import type { FieldForm, ToolForm } from "@/lib/contract/tool-form";
import { type Control, controlOf, type JsonSchema, labelOf, withoutNull } from "./json-schema";

/** What stands in a form, which is more than is sent: a tab that was left keeps what was typed in it. */
export type Values = Record<string, unknown>;

/** The key of the chosen tab among the values. */
export const WAY = "$way";

/** A property of a schema, with all that is known of how to show it. */
export type FormField = Omit<FieldForm, "control" | "required"> & {
  name: string;
  label: string;
  control: Control;
  required: boolean;
  schema: JsonSchema;
  /** Of an object, or of each item of a list. */
  children: FormField[];
};

export type FindFile = (id: unknown) => ArtifactMetadata | undefined;

/** Without `forms`, as for another server's tool, every field is shown with its own description. */
export function fieldsOf({ properties = {}, required = [] }: JsonSchema, forms?: ToolForm["fields"]): FormField[] {
  return [...new Set([...Object.keys(forms ?? {}), ...Object.keys(properties)])].flatMap((name) => {
    const property = properties[name];
    if (!property) return [];
    const schema = withoutNull(property);
    const isNeeded = required.includes(name) && schema.default === undefined;
    const unnamed: FieldForm = forms
      ? { folded: isNeeded ? undefined : true }
      : { hint: schema.description?.replaceAll("`", "") };
    const form = forms?.[name] ?? unnamed;
    return {
      ...form,
      name,
      schema,
      label: form.label ?? labelOf(name, schema),
      control: controlOf(name, schema, form),
      required: (isNeeded && form.start !== "") || form.required === true,
      children: fieldsOf(schema.items ?? schema, form.fields),
    };
  });
}

export const hasFormatIn = (formats: FieldForm["formats"], file: ArtifactMetadata) =>
  !formats || formats.includes(formatOf(file)?.name ?? "unknown");

export const waysOf = (fields: FormField[]) => [...new Set(fields.flatMap(({ way }) => way ?? []))];

/** The chosen tab, or else the first that has a value. */
export function wayOf(fields: FormField[], values: Values) {
  const filled = fields.find(({ way, name }) => way && values[name] !== undefined && String(values[name]) !== "");
  return (values[WAY] as string | undefined) ?? filled?.way ?? waysOf(fields)[0];
}

/** The fields that apply to the chosen tab, the chosen file and the other values. */
export function activeFields(fields: FormField[], values: Values, findFile: FindFile): FormField[] {
  const way = wayOf(fields, values);
  const file = findFile(values.artifactId);
  const currentOf = (name: string) => values[name] ?? fields.find((field) => field.name === name)?.schema.default;
  return fields.filter((field) => {
    if (field.way && field.way !== way) return false;
    // Until a file's format is known, a value that came with it stands.
    if (field.formats && !(file ? hasFormatIn(field.formats, file) : values[field.name] !== undefined)) return false;
    return Object.entries(field.when ?? {}).every(([name, wanted]) => wanted.includes(currentOf(name)));
  });
}

/** What is sent to the tool. */
export function inputOf(fields: FormField[], values: Values, findFile: FindFile): Values {
  const entries = activeFields(fields, values, findFile).map(({ name, control, children, start }) => {
    const value = values[name] ?? start;
    if (control === "group" && value) return [name, inputOf(children, value as Values, findFile)];
    if (control === "list" && Array.isArray(value))
      return [name, value.map((item) => inputOf(children, item, findFile))];
    return [name, value];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Words to search for do, unlike a page or a node. */
const holdsForAnyFile = ({ control, folded, choices }: FormField) => control === "line" && !folded && !choices;

/** The fields that hold typed words which the chosen file has no use for. */
export const unusedWords = (fields: FormField[], values: Values, input: Values) =>
  fields.filter((field) => field.formats && holdsForAnyFile(field) && values[field.name] !== input[field.name]);

/** Sets one value. Another file or sheet has other columns, so what was chosen from the old one goes. */
export function withValue(fields: FormField[], values: Values, name: string, value: unknown): Values {
  const isOtherFile = name === "artifactId";
  const isOtherSource =
    isOtherFile || name === WAY || fields.find((field) => field.name === name)?.choices === "tables";
  const isStale = (field: FormField) =>
    isOtherFile
      ? field.choices || (field.formats && !holdsForAnyFile(field))
      : isOtherSource && (field.choices === "columns" || field.choices === "numbers" || field.control === "filter");
  const stale = fields.filter(isStale).map((field) => field.name);
  const kept = Object.entries({ ...values, [name]: value });
  return Object.fromEntries(kept.filter(([key, one]) => one !== undefined && !stale.includes(key)));
}

/** The label of every field by its name, for wording an error. */
export const labelsOf = (fields: FormField[]): Record<string, string> =>
  Object.assign(
    {},
    ...fields.map(({ children }) => labelsOf(children)),
    Object.fromEntries(fields.map(({ name, label }) => [name, label])),
  );
