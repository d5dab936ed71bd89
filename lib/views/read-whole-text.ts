import type { Artifact } from "@/lib/artifacts/artifact";
import { formatOf } from "@/lib/contract/format-of";
import type { Services } from "@/lib/platform/services";
import type { FileText } from "./file-text";
import { viewOf, views } from "./views";

/**
 * The words of any file, or nothing for a format without words, such as a mesh or a recording. A file of no known
 * format is tried as plain text. Fails, perhaps while its parts are read, when the file is binary, damaged or locked.
 */
export async function readWholeText(services: Services, artifact: Artifact): Promise<FileText | undefined> {
  const format = formatOf(artifact);
  const view = viewOf(artifact) ?? (!format || format.isText ? views.text : undefined);
  return artifact.body === "none" ? undefined : view?.text?.(services, artifact);
}
