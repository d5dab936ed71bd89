import type { View } from "../view";
import { meshInspector } from "./inspector";
import { meshRoutes } from "./routes";

export const meshView: View = {
  inspector: meshInspector,
  routes: meshRoutes,
};
