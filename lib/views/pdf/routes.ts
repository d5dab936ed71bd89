import { withOcr } from "../reading/open-reading";
import { viewRoute } from "../view-route";
import { whenRendered } from "../when-rendered";
import { pdfTextRecipe } from "./text-recipe";

export const pdfRoutes = [
  viewRoute({
    name: "ocr-lines",
    summary: "The lines that OCR read in a PDF, with their places on its pages. There are none until OCR has ended",
    handle: ({ services, artifact }) =>
      whenRendered({ services, artifact }, pdfTextRecipe(services, artifact), async (base) => {
        const { path } = await withOcr(services, artifact, base, 300);
        return { pages: await services.workers.run("listOcrLayers", { path }) };
      }),
  }),
];
