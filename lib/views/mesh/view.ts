import type { View } from "../view";
import { meshInspector } from "./inspector";
import { openMeshSurface } from "./mesh-surface";
import { meshPicture } from "./picture";
import { meshRoutes } from "./routes";
import { meshTables } from "./tables";

export const meshView = {
  inspector: meshInspector,
  picture: meshPicture,
  thumbnail: async (services, artifact, { outputPath, size }) =>
    services.workers.run("drawMeshThumbnail", {
      surfacePath: await openMeshSurface(services, artifact),
      outputPath,
      size,
    }),
  routes: meshRoutes,
  tables: meshTables,
} satisfies View;
