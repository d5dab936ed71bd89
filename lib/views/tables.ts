import type { Artifact } from "@/lib/artifacts/artifact";
import type { Sheet } from "@/lib/contract/table";
import type { ViewContext } from "./inspector";

/** A column's `type` is DuckDB's name for it, such as `DOUBLE`. */
export type TableListing = { name: string; columns: { name: string; type: string }[] };

/** `notes` say what the table leaves out or approximates. With `sheet`, the file is the index of that sheet. */
export type OpenedTable = { parquetPath: string; sheet?: Sheet; notes?: string[] };

/** A file as tables, for `query_data`. `inspect_artifact` shows the list. */
export type Tables = {
  /** The default table comes first. It must be quick, since every overview of the file asks for it. */
  list(artifact: Artifact, context: ViewContext): Promise<TableListing[]>;
  /** Without it, a source that gives a `step` is refused. */
  takesStep?: true;
  /**
   * `table` is a name from the list. A worker writes it with `writeParquet`, either to `scratchPath`, which is removed
   * after the query, or into a rendition.
   */
  open(
    artifact: Artifact,
    choice: { table: string; step?: number },
    context: ViewContext & { scratchPath: string },
  ): Promise<OpenedTable>;
};
