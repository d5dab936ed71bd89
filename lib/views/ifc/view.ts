import type { View } from "../view";
import { ifcInspector } from "./inspector";
import { ifcRoutes } from "./routes";

export const ifcView: View = {
  inspector: ifcInspector,
  routes: ifcRoutes,
};
