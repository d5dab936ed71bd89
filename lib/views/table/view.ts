import type { View } from "../view";
import { tableInspector } from "./inspector";
import { tableRoutes } from "./routes";

export const tableView: View = {
  inspector: tableInspector,
  routes: tableRoutes,
};
