import { textFrom } from "../reading/open-reading";
import type { View } from "../view";
import { pdfInspector } from "./inspector";
import { pdfPicture } from "./picture";
import { pdfRoutes } from "./routes";
import { pdfTextRecipe } from "./text-recipe";

export const pdfView = {
  inspector: pdfInspector,
  picture: pdfPicture,
  text: textFrom(pdfTextRecipe),
  textRecipe: pdfTextRecipe,
  routes: pdfRoutes,
  thumbnail: ({ workers }, _artifact, { size, ...file }) =>
    workers.run("drawPdfPage", { ...file, page: 1, width: size, height: size, type: "webp" }),
} satisfies View;
