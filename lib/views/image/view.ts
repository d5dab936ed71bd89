import type { View } from "../view";
import { imageInspector } from "./inspector";
import { chartRoutes } from "./routes";

export const imageView = {
  inspector: imageInspector,
  routes: chartRoutes,
  thumbnail: ({ workers }, _artifact, file) => workers.run("makeThumbnail", file),
} satisfies View;
