import { createReadStream } from "node:fs";
import type { Artifact } from "@/lib/artifacts/artifact";
import type { ExtractedFile } from "@/lib/formats/archive/extract-archive";
import type { ToolContext } from "./define-tool";

const baseName = ({ name }: ExtractedFile) => name.split(/[/\\]/).at(-1) ?? name;

/** Each file gets its own name. Where several share one, their folders tell them apart. */
export async function saveExtracted(files: ExtractedFile[], { save, signal }: ToolContext): Promise<Artifact[]> {
  const byName = Map.groupBy(files, baseName);
  const artifacts: Artifact[] = [];
  for (const file of files) {
    signal.throwIfAborted();
    const isShared = byName.get(baseName(file))?.length !== 1;
    const fileName = isShared ? file.name.replace(/[/\\]/g, " - ") : baseName(file);
    const description = file.name === baseName(file) ? undefined : file.name.slice(0, 500);
    artifacts.push(await save({ fileName, description, bytes: createReadStream(file.path) }));
  }
  return artifacts;
}
