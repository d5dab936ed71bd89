import { archiveInspector } from "./archive-inspector";
import { citationInspector } from "./citation-inspector";
import { ifcInspector } from "./ifc-inspector";
import { imageInspector } from "./image-inspector";
import type { Inspector } from "./inspector";
import { meshInspector } from "./mesh-inspector";
import { pdfInspector } from "./pdf-inspector";
import { tableInspector } from "./table-inspector";
import { textInspector } from "./text-inspector";

/** The first that accepts an artifact reads it. What none accepts is read as text, or described as binary. */
export const inspectors: Inspector[] = [
  citationInspector,
  meshInspector,
  ifcInspector,
  pdfInspector,
  tableInspector,
  textInspector,
  archiveInspector,
  imageInspector,
];
