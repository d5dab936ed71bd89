import type { TaskContext } from "../tasks";
import { type TextSummary, writeTextParts } from "../text/text-parts";
import { readPage, withPdfText } from "./read-pdf-text";

export function writePdfText(request: { path: string; outputPath: string }, context: TaskContext) {
  return withPdfText(request, context, async (document): Promise<TextSummary> => {
    async function* parts() {
      for (let page = 1; page <= document.numPages; page++) {
        yield { page, text: await readPage(await document.getPage(page)) };
        context.reportProgress(page / document.numPages);
      }
    }
    await writeTextParts(request.outputPath, parts());
    return { unit: "page", pages: document.numPages, notes: [] };
  });
}
