import type { View } from "../view";
import { ifcInspector } from "./inspector";
import { ifcPicture } from "./picture";
import { openIfcFiles } from "./renditions";
import { ifcRoutes } from "./routes";
import { ifcTables } from "./tables";

export const ifcView = {
  inspector: ifcInspector,
  picture: ifcPicture,
  tables: ifcTables,
  thumbnail: async (services, artifact, { outputPath, size }) =>
    services.workers.run("drawIfcThumbnail", { ...(await openIfcFiles(services, artifact)), outputPath, size }),
  routes: ifcRoutes,
} satisfies View;
