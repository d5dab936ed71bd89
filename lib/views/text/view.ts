import type { View } from "../view";
import { textInspector } from "./inspector";
import { plainText } from "./plain-text";
import { textRoutes } from "./routes";

export const textView = {
  inspector: textInspector,
  text: plainText,
  routes: textRoutes,
} satisfies View;
