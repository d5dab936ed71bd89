import { api } from "@/lib/client/api";
import type { QueryResult } from "@/lib/contract/table";
import { type Choices, choicesOf, choicesOfColumns, choicesOfRows } from "./file-choices";
import type { FormField, Values } from "./form-fields";
import { useFormFiles } from "./form-files";
import { useAnswer } from "./use-answer";
import { useOverview } from "./use-overview";

export const readsFile = (field: FormField): boolean =>
  Boolean(field.choices) || (field.control === "group" && field.children.some(readsFile));

/** The columns that a query gives. While it is being typed and does not run, they are those of the last that did. */
function useQueryColumns({ sql, sources = [] }: Values): Choices | undefined {
  const { answer } = useAnswer(sql ? { sql, sources } : undefined, (json, signal) =>
    api("POST /api/tools/{name}", { params: { name: "query_data" }, json, signal }),
  );
  return answer && choicesOfColumns(answer.columns as QueryResult["columns"]);
}

/** The names that the active fields offer: from the chosen file, the pasted rows or the query. */
export function useLists(active: FormField[], values: Values, inherited?: Choices) {
  const { find } = useFormFiles();
  const has = (name: string) => active.some((field) => field.name === name);
  const isNeeded = active.some(readsFile);
  const file = has("artifactId") && isNeeded ? find(values.artifactId) : undefined;
  const overview = useOverview(file, true);
  const fromFile = overview.data && choicesOf(overview.data, values.sheet);
  const fromQuery = useQueryColumns(has("sql") && isNeeded ? values : {});
  const lists = inherited ?? (has("rows") ? choicesOfRows(values.rows) : (fromQuery ?? fromFile)) ?? {};
  // Names are not asked for before it is known where they come from.
  const isWaiting =
    !inherited &&
    ((has("artifactId") && (!values.artifactId || overview.isLoading)) ||
      (has("rows") && !values.rows) ||
      (has("sql") && !fromQuery));
  return { lists, isWaiting, file, overview };
}
