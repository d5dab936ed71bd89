import type { View } from "../view";
import { pdfInspector } from "./inspector";

export const pdfView: View = {
  inspector: pdfInspector,
  thumbnail: ({ workers }, _artifact, file) => workers.run("drawFirstPage", file),
};
