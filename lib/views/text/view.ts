import type { View } from "../view";
import { textInspector } from "./inspector";
import { textRoutes } from "./routes";

export const textView: View = {
  inspector: textInspector,
  routes: textRoutes,
};
