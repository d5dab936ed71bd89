import type { Labels } from "@/lib/client/word-for-people";
import type { ToolForm } from "@/lib/contract/tool-form";
import { useTools } from "../use-tools";

const labelsIn = (fields: ToolForm["fields"] = {}): Labels =>
  Object.assign(
    {},
    ...Object.values(fields).map((field) => labelsIn(field.fields)),
    Object.fromEntries(Object.entries(fields).map(([name, { label }]) => [name, label])),
  );

/** The words that a tool's form has for its fields. */
export const useLabels = (toolName?: string) =>
  labelsIn(useTools().find(({ name }) => name === toolName)?.form?.fields);
