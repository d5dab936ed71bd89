import { formatOf, type NamedFile } from "@/lib/contract/format-of";
import type { ViewName } from "@/lib/contract/formats";
import { archiveView } from "./archive/view";
import { documentView } from "./document/view";
import { ifcView } from "./ifc/view";
import { imageView } from "./image/view";
import { meshView } from "./mesh/view";
import { pdfView } from "./pdf/view";
import { tableView } from "./table/view";
import { textView } from "./text/view";
import type { View } from "./view";

/** The type check fails here when a row of the formats table names a view that is missing. */
export const views = {
  archive: archiveView,
  document: documentView,
  ifc: ifcView,
  image: imageView,
  mesh: meshView,
  pdf: pdfView,
  table: tableView,
  text: textView,
} satisfies Record<ViewName | "text", View>;

export function viewOf(file: NamedFile): View | undefined {
  const name = formatOf(file)?.view;
  return name && views[name];
}
