import { formatOf } from "@/lib/contract/format-of";
import { AppError } from "@/lib/errors";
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
  thumbnail(services, artifact, { outputPath, size }) {
    if (!formatOf(artifact)?.hasThumbnail) throw new AppError("not_found", "Files of this format have no thumbnail.");
    return drawDocument(services, artifact, { page: 1, outputPath, width: size, height: size, type: "webp" });
  },
} satisfies View;
