import { citationsIn } from "@/lib/contract/citation";
import { isAppError } from "@/lib/errors";
import type { ToolContext } from "../define-tool";

const MAX_CITED_FILES = 500;

/** The names of the files that a text cites, by id. Each joins the lineage. One that the caller cannot read is left out. */
export async function findCitedFiles(body: string, context: ToolContext) {
  const ids = [...new Set(citationsIn(body).map(({ id }) => id))];
  const names = new Map<string, string>();
  for (const id of ids.slice(0, MAX_CITED_FILES)) {
    const artifact = await context.input(id).catch((error) => {
      if (!isAppError(error)) throw error;
    });
    if (artifact) names.set(id, artifact.fileName);
  }
  const missing = ids.length - names.size;
  const note = `${missing} of the cited files could not be found, so their citations have no footnote.`;
  return { names, notes: missing > 0 ? [note] : [] };
}
