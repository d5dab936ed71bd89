import type { FormatName } from "./formats";

/** A list that the form reads from the chosen file. `numbers` are the columns that hold numbers. */
export type ChoiceList = "tables" | "columns" | "numbers" | "variables" | "blocks" | "storeys" | "types" | "entries";

/** How one field of a tool's input is put to a person. Its type and its limits come from the input's schema. */
export type FieldForm = {
  label?: string;
  /** Takes the place of the field's description, which is written for a model. */
  hint?: string;
  placeholder?: string;
  /** In place of the control that the field's type suggests. */
  control?: "text" | "code" | "rows" | "sources" | "filter" | "point" | "hidden";
  /** It stands under "More options". */
  folded?: true;
  /** The form needs it, although the tool has another way. */
  required?: true;
  /** What the form starts with. */
  start?: unknown;
  /** The field takes files of these formats. `unknown` stands for files of no known format. */
  accepts?: (FormatName | "unknown")[];
  choices?: ChoiceList;
  /** Words for the values of an enum, or the values to offer for a text. */
  options?: Record<string, string>;
  /** Fields with different ways exclude each other, and the form shows the ways as tabs. */
  way?: string;
  /** It applies only when the chosen file has one of these formats. */
  formats?: (FormatName | "unknown")[];
  /** It applies only while each of these fields has one of the values. */
  when?: Record<string, unknown[]>;
  /** For an object, or a list of objects. */
  fields?: Record<string, FieldForm>;
};

/** A slash command's form. Fields appear in this order, and optional ones that it does not name are folded. */
export type ToolForm = {
  /** One sentence under the title. By default, the first of the tool's description. */
  summary?: string;
  fields: Record<string, FieldForm>;
};
