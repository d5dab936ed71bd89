import type { View } from "../view";
import { ifcInspector } from "./inspector";
import { ifcRoutes } from "./routes";

export const ifcView = {
  inspector: ifcInspector,
  routes: ifcRoutes,
} satisfies View;
