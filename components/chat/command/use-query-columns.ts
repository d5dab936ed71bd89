import useSWRImmutable from "swr/immutable";
import { api } from "@/lib/client/api";
import { useDebounced } from "@/lib/client/use-debounced";
import type { QueryResult } from "@/lib/contract/table";
import { type Choices, choicesOfColumns } from "./file-choices";
import type { Values } from "./form-fields";

/** The columns that a query gives. While it is being typed and does not run, they are those of the last that did. */
export function useQueryColumns({ sql, sources = [] }: Values): Choices | undefined {
  const body = useDebounced(sql ? JSON.stringify({ sql, sources }) : "");
  const { data } = useSWRImmutable(
    body ? ["columns", body] : null,
    async () => {
      const json = JSON.parse(body) as Values;
      const { columns } = await api("POST /api/tools/{name}", { params: { name: "query_data" }, json });
      return choicesOfColumns(columns as QueryResult["columns"]);
    },
    { keepPreviousData: true, shouldRetryOnError: false },
  );
  return sql ? data : undefined;
}
