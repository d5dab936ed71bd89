import type { View } from "../view";
import { meshInspector } from "./inspector";
import { meshRoutes } from "./routes";
import { meshTables } from "./tables";

export const meshView = {
  inspector: meshInspector,
  routes: meshRoutes,
  tables: meshTables,
} satisfies View;
