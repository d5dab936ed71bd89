import type { Artifact } from "@/lib/artifacts/artifact";
import { ensureRendition, localPathOfRendition } from "@/lib/artifacts/renditions";
import { hasFormat } from "@/lib/contract/format-of";
import type { Services } from "@/lib/platform/services";

/** Where a table's index can be read. The file is parsed the first time that anyone asks. */
export async function tableIndexPath(services: Services, artifact: Artifact): Promise<string> {
  const { fileName, contentType } = artifact;
  const rendition = await ensureRendition(services, artifact, {
    // Renaming a file can change how it is read.
    name: hasFormat(artifact, "workbook") ? "workbook-index-1" : "csv-index-1",
    make: ({ sourcePath, outputPath }) =>
      services.workers.run("indexTable", { path: sourcePath, outputPath, fileName, contentType }),
  });
  return localPathOfRendition(services, rendition);
}
