import { api } from "@/lib/client/api";
import type { QueryResult } from "@/lib/contract/table";
import { type Choices, choicesOfColumns } from "./file-choices";
import type { Values } from "./form-fields";
import { useAnswer } from "./use-answer";

/** The columns that a query gives. While it is being typed and does not run, they are those of the last that did. */
export function useQueryColumns({ sql, sources = [] }: Values): Choices | undefined {
  const { answer } = useAnswer(sql ? { sql, sources } : undefined, (json, signal) =>
    api("POST /api/tools/{name}", { params: { name: "query_data" }, json, signal }),
  );
  return answer && choicesOfColumns(answer.columns as QueryResult["columns"]);
}
