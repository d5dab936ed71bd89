import type { Artifact } from "@/lib/artifacts/artifact";
import { formatOf, hasFormat, isPlainText } from "@/lib/contract/format-of";
import type { Services } from "@/lib/platform/services";
import { type FileText, renderedText } from "../file-text";
import { plainText } from "../text/plain-text";
import { openTable } from "./open-table";

export async function tableText(services: Services, artifact: Artifact): Promise<FileText> {
  if (isPlainText(artifact)) return plainText(services, artifact);
  if (hasFormat(artifact, "parquet")) {
    const names = (await openTable(services, artifact)).sheets.flatMap(({ fields }) => fields.map(({ name }) => name));
    return {
      notes: ["Of a Parquet file, only the columns' names are read as text."],
      parts: [{ text: names.join("\t") }],
    };
  }
  const { fileName, contentType } = artifact;
  return renderedText(services, artifact, {
    name: "table-text-1",
    options: formatOf(artifact)?.name,
    make: ({ sourcePath, outputPath }) =>
      services.workers.run("writeTableText", { path: sourcePath, outputPath, fileName, contentType }),
  });
}
