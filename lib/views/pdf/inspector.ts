import type { Artifact } from "@/lib/artifacts/artifact";
import { localPathOf } from "@/lib/artifacts/open-artifact";
import { isAppError } from "@/lib/errors";
import { namePages } from "@/lib/formats/text/name-pages";
import { withScratchFile } from "@/lib/platform/scratch";
import { defineInspector, type ViewContext } from "../inspector";
import { inspectPages, type PageSelectors } from "../reading/inspect-pages";
import { writeWithOcr } from "../reading/ocr-recipe";
import { openReading, type Reading } from "../reading/open-reading";
import { offset, page, password, search } from "../selectors";
import { type PdfSummary, pdfTextRecipe, writePages } from "./text-recipe";

const MAX_UNKEPT_SCANS = 4;

type Selectors = PageSelectors & { password?: string };

async function describe(reading: Reading<PdfSummary>, selectors: Selectors, context: ViewContext) {
  const { title, author, outline, pagesWithPictures = [] } = reading.summary;
  const pictured = pagesWithPictures.filter((one) => one === (selectors.page ?? one));
  const unseen = `Pictures on ${namePages(pictured)} are not described in the text. render_view shows a page.`;
  const summary = { ...reading.summary, notes: [...reading.summary.notes, ...(pictured.length > 0 ? [unseen] : [])] };
  const hasOutline = !selectors.page && !selectors.search && outline?.length;
  const { text, ...about } = { text: undefined, ...(await inspectPages({ ...reading, summary }, selectors, context)) };
  return { format: "pdf", ...about, title, author, outline: hasOutline ? outline : undefined, text };
}

/** Reads afresh and keeps nothing, since a protected file's text must not be stored without its password. */
async function inspectUnkept(artifact: Artifact, selectors: Selectors, context: ViewContext) {
  const { services, signal } = context;
  const file = { path: await localPathOf(services, artifact), password: selectors.password };
  return withScratchFile(services, async (outputPath) => {
    const path = `${outputPath}.base`;
    const page = selectors.search ? undefined : selectors.page;
    const summary = await writePages(services, { file: { ...file, outputPath: path }, page, signal });
    const scans = (summary.scans ?? []).filter(({ page }) => page >= (selectors.page ?? 1)).slice(0, MAX_UNKEPT_SCANS);
    const job = { file: { ...file, kind: "pdf" as const }, base: { path, summary }, scans, outputPath, signal };
    return describe({ path: outputPath, summary: await writeWithOcr(services, job) }, selectors, context);
  });
}

export const pdfInspector = defineInspector({
  selectors: { offset, search, page, password },
  async inspect(artifact, selectors, context) {
    const reading = await openReading(context.services, artifact, pdfTextRecipe).catch((error) => {
      if (!selectors.password || !isAppError(error, "password_required")) throw error;
    });
    // One scanned page need not wait for the OCR of a whole book.
    const isAwaited = !selectors.search && reading?.summary.scans?.some(({ page }) => page === selectors.page);
    if (reading && !(isAwaited && reading.ocrProgress !== undefined)) return describe(reading, selectors, context);
    return inspectUnkept(artifact, selectors, context);
  },
});
