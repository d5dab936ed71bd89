import type { Artifact } from "@/lib/artifacts/artifact";
import { storable } from "@/lib/formats/text/text-parts";
import type { Services } from "@/lib/platform/services";
import { encodingNotes, textFileOf } from "../encoding";
import type { FileText } from "../file-text";

const PART_CHARACTERS = 4_000_000;

/** A text file is its own text, so it needs no rendition. */
export async function plainText(services: Services, artifact: Artifact): Promise<FileText> {
  const file = await textFileOf(services, artifact);
  const readFrom = (offset: number) =>
    services.workers.run("readText", { ...file, offset, maxCharacters: PART_CHARACTERS });
  const first = await readFrom(0);
  async function* parts() {
    for (let page = first; ; page = await readFrom(page.nextOffset)) {
      yield { text: storable(page.text) };
      if (page.nextOffset === null) return;
    }
  }
  return { notes: await encodingNotes(services, artifact), parts: parts() };
}
