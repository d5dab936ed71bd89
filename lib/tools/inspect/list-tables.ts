import type { Artifact } from "@/lib/artifacts/artifact";
import { isAppError } from "@/lib/errors";
import type { ViewContext } from "@/lib/views/inspector";
import { viewOf } from "@/lib/views/views";

const MAX_LISTED_COLUMNS = 150;

/** What `query_data` can read of a file, within a bound. A file whose tables cannot be read has none. */
export async function listTables(artifact: Artifact, context: ViewContext) {
  try {
    const tables = await viewOf(artifact)?.tables?.list(artifact, context);
    let room = MAX_LISTED_COLUMNS;
    return tables?.map(({ name, columns }) => {
      const listed = columns.slice(0, Math.max(0, room));
      room -= listed.length;
      return { name, columns: listed, moreColumns: columns.length - listed.length || undefined };
    });
  } catch (error) {
    if (isAppError(error)) return undefined;
    throw error;
  }
}
