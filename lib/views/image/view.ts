import { textFrom } from "../reading/open-reading";
import type { View } from "../view";
import { imageInspector } from "./inspector";
import { imagePicture } from "./picture";
import { imageRoutes } from "./routes";
import { imageTextRecipe } from "./text-recipe";

export const imageView = {
  inspector: imageInspector,
  picture: imagePicture,
  text: textFrom(imageTextRecipe),
  textRecipe: imageTextRecipe,
  routes: imageRoutes,
  thumbnail: ({ workers }, _artifact, file) => workers.run("makeThumbnail", file),
} satisfies View;
