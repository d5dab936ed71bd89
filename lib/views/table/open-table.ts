import type { Artifact } from "@/lib/artifacts/artifact";
import { ensureRendition, localPathOfRendition } from "@/lib/artifacts/renditions";
import { formatOf } from "@/lib/contract/format-of";
import { AppError } from "@/lib/errors";
import { extractSheet } from "@/lib/formats/table/extract-sheet";
import type { IndexedSheet } from "@/lib/formats/table/stored-cells";
import type { Services } from "@/lib/platform/services";

/** A table's sheets. The file is read the first time that anyone asks, and again when its name or reading changes that. */
export async function openTable(services: Services, artifact: Artifact) {
  const { fileName, contentType, body, reading } = artifact;
  const options = [formatOf(artifact)?.name, reading.encoding, reading.decimalMark, reading.dateOrder];
  const index = await ensureRendition(services, artifact, {
    name: "table-index-3",
    options,
    make: ({ sourcePath, outputPath }) =>
      services.workers.run("indexTable", { path: sourcePath, outputPath, fileName, contentType, body, reading }),
  });
  const sheets = index.summary.sheets.map((sheet) => ({
    ...sheet,
    name: sheet.name || fileName.replace(/(?<=.)\.[^.]*$/, ""),
  }));

  async function openSheet(at: number): Promise<IndexedSheet> {
    const sheet = sheets[at];
    if (!sheet) throw new AppError("invalid_request", `This table has ${sheets.length} sheets, counted from 0.`);
    if (sheets.length === 1) return { sheet, indexPath: await localPathOfRendition(services, index) };
    const alone = await ensureRendition(services, artifact, {
      name: "table-sheet-3",
      options: [...options, at],
      make: async ({ outputPath }) =>
        extractSheet(await localPathOfRendition(services, index), index.summary, at, outputPath),
    });
    return { sheet, indexPath: await localPathOfRendition(services, alone) };
  }
  return { sheets, openSheet };
}
