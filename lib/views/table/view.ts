import type { View } from "../view";
import { tableInspector } from "./inspector";
import { tableRoutes } from "./routes";

export const tableView = {
  inspector: tableInspector,
  routes: tableRoutes,
} satisfies View;
