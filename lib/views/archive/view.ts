import type { View } from "../view";
import { archiveInspector } from "./inspector";
import { archiveRoutes } from "./routes";

export const archiveView: View = {
  inspector: archiveInspector,
  routes: archiveRoutes,
};
