import type { View } from "../view";
import { tableInspector } from "./inspector";
import { tableRoutes } from "./routes";
import { sheetTables } from "./tables";
import { tableText } from "./text";

export const tableView = {
  inspector: tableInspector,
  text: tableText,
  tables: sheetTables,
  routes: tableRoutes,
} satisfies View;
