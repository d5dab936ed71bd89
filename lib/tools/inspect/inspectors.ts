import { archiveInspector } from "@/lib/views/archive/inspector";
import { ifcInspector } from "@/lib/views/ifc/inspector";
import { imageInspector } from "@/lib/views/image/inspector";
import type { Inspector } from "@/lib/views/inspector";
import { meshInspector } from "@/lib/views/mesh/inspector";
import { pdfInspector } from "@/lib/views/pdf/inspector";
import { tableInspector } from "@/lib/views/table/inspector";
import { textInspector } from "@/lib/views/text/inspector";
import { citationInspector } from "./citation-inspector";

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
