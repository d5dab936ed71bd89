import type { Artifact } from "@/lib/artifacts/artifact";
import {
  ensureRendition,
  localPathOfRendition,
  type Rendition,
  type RenditionRecipe,
  renditionName,
  renditionProgress,
} from "@/lib/artifacts/renditions";
import { isAppError } from "@/lib/errors";
import { nameScans } from "@/lib/formats/text/name-pages";
import { readTextParts, type TextSummary } from "@/lib/formats/text/text-parts";
import type { Services } from "@/lib/platform/services";
import type { FileText } from "../file-text";
import { renderedWithin } from "../when-rendered";
import { ocrRecipe } from "./ocr-recipe";

/** How a format's text is first read. What it lists in `scans` is then read by OCR. */
export type TextRecipe<Summary extends TextSummary = TextSummary> = (
  services: Services,
  artifact: Artifact,
) => RenditionRecipe<Summary>;

/** A file of text parts. `ocrProgress`, from 0 to 1, says that OCR is still at work and its text is missing. */
export type Reading<Summary> = { path: string; summary: Summary; ocrProgress?: number };

/** Adds OCR to a text if it is done within `milliseconds`. Otherwise it goes on, and the notes say what is missing. */
export async function withOcr<Summary extends TextSummary>(
  services: Services,
  artifact: Artifact,
  base: Rendition<Summary>,
  milliseconds?: number,
): Promise<Reading<Summary>> {
  const { scans = [], notes } = base.summary;
  const without = async (note?: string) => ({
    path: await localPathOfRendition(services, base),
    summary: { ...base.summary, notes: note ? [note, ...notes] : notes },
  });
  if (scans.length === 0) return without();

  const where = nameScans(
    scans.map(({ page }) => page),
    base.summary,
  );
  const recipe = ocrRecipe(services, artifact, base);
  try {
    const done = await (milliseconds === undefined
      ? ensureRendition(services, artifact, recipe)
      : renderedWithin({ services, artifact }, recipe, milliseconds));
    if (done) {
      const summary = { ...base.summary, scans: undefined, notes: done.summary.notes };
      return { path: await localPathOfRendition(services, done), summary };
    }
  } catch (error) {
    if (!isAppError(error) || milliseconds === undefined) throw error;
    return without(`Scans or pictures on ${where} were not read. ${error.message}`);
  }
  const ocrProgress = await renditionProgress(services, artifact, renditionName(recipe));
  const note = `OCR is still reading ${where} (${Math.round(ocrProgress * 100)}% done). Until it ends, text in scans and pictures is missing.`;
  return { ...(await without(note)), ocrProgress };
}

/** For a model, which can wait for a few scanned pages, and should hear soon that a book will take a while. */
export async function openReading<Summary extends TextSummary>(
  services: Services,
  artifact: Artifact,
  recipeOf: TextRecipe<Summary>,
) {
  const base = await ensureRendition(services, artifact, recipeOf(services, artifact));
  const { scans = [], scansAreFigures } = base.summary;
  // A document's own text matters more than that in its pictures.
  return withOcr(services, artifact, base, scans.length > 10 ? 3000 : scansAreFigures ? 20_000 : 60_000);
}

/** A view's `text`, which waits for all of its OCR. */
export const textFrom =
  (recipeOf: TextRecipe) =>
  async (services: Services, artifact: Artifact): Promise<FileText> => {
    const base = await ensureRendition(services, artifact, recipeOf(services, artifact));
    const { path, summary } = await withOcr(services, artifact, base);
    return { unit: summary.unit, pages: summary.pages, notes: summary.notes, parts: readTextParts(path) };
  };
