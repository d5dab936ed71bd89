import type { View } from "../view";
import { meshInspector } from "./inspector";
import { meshRoutes } from "./routes";

export const meshView = {
  inspector: meshInspector,
  routes: meshRoutes,
} satisfies View;
