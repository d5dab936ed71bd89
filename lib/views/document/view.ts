import { textFrom } from "../reading/open-reading";
import type { View } from "../view";
import { documentInspector } from "./inspector";
import { documentPicture, drawDocument } from "./picture";
import { documentTextRecipe } from "./recipes";
import { documentRoutes } from "./routes";

export const documentView = {
  inspector: documentInspector,
  picture: documentPicture,
  text: textFrom(documentTextRecipe),
  textRecipe: documentTextRecipe,
  routes: documentRoutes,
  thumbnail: (services, artifact, { outputPath, size }) =>
    drawDocument(services, artifact, { page: 1, outputPath, width: size, height: size, type: "webp" }),
} satisfies View;
