import type { Artifact } from "@/lib/artifacts/artifact";
import { hasFormat } from "@/lib/contract/format-of";
import type { DocumentSummary } from "@/lib/formats/office/write-document-text";
import { readTextParts } from "@/lib/formats/text/text-parts";
import type { Services } from "@/lib/platform/services";
import { FIGURES_NOTE, HTML_NOTE } from "@/lib/views/document/inspector";
import { encodingNotes } from "@/lib/views/encoding";
import { type TextRecipe, withOcr } from "@/lib/views/reading/open-reading";
import { renderedWithin } from "@/lib/views/when-rendered";

const MAX_CHARACTERS = 32_768;
/** A reply does not wait for a long file, which the model can inspect. */
export const WAIT_MILLISECONDS = 5000;

/** The notes on a document or a PDF, and its text if that is short. Nothing while it is still being read. */
export async function documentContent(services: Services, artifact: Artifact, recipeOf: TextRecipe) {
  const base = await renderedWithin({ services, artifact }, recipeOf(services, artifact), WAIT_MILLISECONDS);
  if (!base) return { notes: [] };
  const isShortScan = (base.summary.scans?.length ?? 0) <= 2;
  const { path, summary } = await withOcr(services, artifact, base, isShortScan ? WAIT_MILLISECONDS : 100);
  const { unit, figures }: Partial<DocumentSummary> = summary;
  const isHtml = hasFormat(artifact, "html");
  const notes = [...(isHtml ? await encodingNotes(services, artifact) : []), ...summary.notes];
  let text = "";
  for await (const part of readTextParts(path)) {
    text += unit ? `[${unit === "slide" ? "Slide" : "Page"} ${part.page}]\n${part.text}\n\n` : part.text;
    if (text.length > MAX_CHARACTERS) return { notes };
  }
  return {
    notes: [...notes, ...(figures ? [FIGURES_NOTE] : []), ...(isHtml ? [HTML_NOTE] : [])],
    text: text.trimEnd(),
  };
}
