import type { Artifact } from "@/lib/artifacts/artifact";
import { ensureRendition, localPathOfRendition, type RenditionRecipe } from "@/lib/artifacts/renditions";
import { readTextParts, type TextPart, type TextSummary } from "@/lib/formats/text/text-parts";
import type { Services } from "@/lib/platform/services";

/** All the words of a file. Parts without a page are stretches of one text, and join with nothing between them. */
export type FileText = TextSummary & { parts: AsyncIterable<TextPart> | Iterable<TextPart> };

/** The text of a rendition that `writeTextParts` wrote. */
export async function renderedText(services: Services, artifact: Artifact, recipe: RenditionRecipe<TextSummary>) {
  const rendition = await ensureRendition(services, artifact, recipe);
  const { unit, pages, notes } = rendition.summary;
  return { unit, pages, notes, parts: readTextParts(await localPathOfRendition(services, rendition)) };
}
