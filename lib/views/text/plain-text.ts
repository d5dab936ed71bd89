import type { Artifact } from "@/lib/artifacts/artifact";
import { localPathOf } from "@/lib/artifacts/open-artifact";
import { storable } from "@/lib/formats/text/text-parts";
import type { Services } from "@/lib/platform/services";
import type { FileText } from "../file-text";

const PART_CHARACTERS = 4_000_000;

/** A text file is its own text, so it needs no rendition. */
export async function plainText(services: Services, artifact: Artifact): Promise<FileText> {
  const { fileName, contentType } = artifact;
  const file = { path: await localPathOf(services, artifact), fileName, contentType };
  const readFrom = (offset: number) =>
    services.workers.run("readText", { ...file, offset, maxCharacters: PART_CHARACTERS });
  const first = await readFrom(0);
  async function* parts() {
    for (let page = first; ; page = await readFrom(page.nextOffset)) {
      yield { text: storable(page.text) };
      if (page.nextOffset === null) return;
    }
  }
  return { notes: first.note ? [first.note] : [], parts: parts() };
}
