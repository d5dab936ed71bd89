import { archiveInspector } from "./archive-inspector";
import { citationInspector } from "./citation-inspector";
import { imageInspector } from "./image-inspector";
import type { Inspector } from "./inspector";
import { tableInspector } from "./table-inspector";
import { textInspector } from "./text-inspector";

/** The first that accepts an artifact reads it. What none accepts is read as text, or described as binary. */
export const inspectors: Inspector[] = [
  citationInspector,
  tableInspector,
  textInspector,
  archiveInspector,
  imageInspector,
];
