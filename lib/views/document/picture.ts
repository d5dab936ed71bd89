import { z } from "zod";
import type { Artifact } from "@/lib/artifacts/artifact";
import { ensureRendition, localPathOfRendition } from "@/lib/artifacts/renditions";
import { AppError } from "@/lib/errors";
import type { Drawing } from "@/lib/formats/image/scale-to-fit";
import type { Services } from "@/lib/platform/services";
import { definePicture } from "../picture";
import { requirePage } from "../reading/inspect-pages";
import { page } from "../selectors";
import { documentTextRecipe, embeddedFilesRecipe, slidesRecipe } from "./recipes";

const REDRAWN_SLIDE = "The slide is redrawn: its fonts, theme graphics, effects and charts are simplified.";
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
    const drawn = await services.workers.run("drawPdfPage", { ...drawing, path, page: page ?? 1 });
    return { label: `slide ${page ?? 1}`, ...drawn, notes: [REDRAWN_SLIDE] };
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
