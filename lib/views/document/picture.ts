import { z } from "zod";
import type { Artifact } from "@/lib/artifacts/artifact";
import { ensureRendition, localPathOfRendition } from "@/lib/artifacts/renditions";
import { hasFormat } from "@/lib/contract/format-of";
import { AppError } from "@/lib/errors";
import type { Drawing } from "@/lib/formats/image/scale-to-fit";
import type { Services } from "@/lib/platform/services";
import { definePicture } from "../picture";
import { requirePage } from "../reading/inspect-pages";
import { page } from "../selectors";
import { documentTextRecipe, embeddedFilesRecipe, slidesRecipe } from "./recipes";

const REDRAWN_SLIDE = "The slide is redrawn, so its fonts, shapes, effects and charts may differ.";
const PARTIAL_SLIDE = "Something on this slide, such as an embedded object, is not drawn.";
const REDRAWN_CHART = "The chart is redrawn from its data, so its colours and style differ.";

/** Draws a figure, or else a slide. */
export async function drawDocument(
  services: Services,
  artifact: Artifact,
  { page, figure, ...drawing }: Drawing & { page?: number; figure?: number },
) {
  const { summary } = await ensureRendition(services, artifact, documentTextRecipe(services, artifact));
  if (summary.unit && !figure) {
    requirePage(summary, page);
    const path = await localPathOfRendition(
      services,
      await ensureRendition(services, artifact, slidesRecipe(services, artifact)),
    );
    const request = { ...drawing, path, page: page ?? 1 };
    const drawn = await services.workers.run(hasFormat(artifact, "odp") ? "drawPdfPage" : "drawSlide", request);
    const notes = [REDRAWN_SLIDE, ...("isPartial" in drawn && drawn.isPartial ? [PARTIAL_SLIDE] : [])];
    return { label: `slide ${request.page}`, width: drawn.width, height: drawn.height, pages: summary.pages, notes };
  }
  const { figures } = summary;
  if ((figure ?? 1) > figures || (page && !figure)) {
    const choice = figures > 0 ? `Give a \`figure\` from 1 to ${figures}.` : "It has none.";
    throw new AppError("invalid_request", `Only this document's embedded figures can be drawn. ${choice}`);
  }
  const files = await ensureRendition(services, artifact, embeddedFilesRecipe(services, artifact));
  const request = { ...drawing, path: await localPathOfRendition(services, files), figure: figure ?? 1 };
  const { width, height, isChart } = await services.workers.run("drawFigure", request);
  return { label: `figure ${request.figure}`, width, height, figures, notes: isChart ? [REDRAWN_CHART] : undefined };
}

export const documentPicture = definePicture({
  options: { page, figure: z.number().int().min(1).optional().describe("Document: the N of [Embedded figure N].") },
  draw: (artifact, options, { services, outputPath, width, height }) =>
    drawDocument(services, artifact, { ...options, outputPath, width, height }),
});
