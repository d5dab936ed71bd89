import type { PdfFacts } from "@/lib/formats/pdf/describe-pdf";
import type { Scan, TextSummary } from "@/lib/formats/text/text-parts";
import type { Services } from "@/lib/platform/services";
import type { TextRecipe } from "../reading/open-reading";

const MAX_PAGES = 20_000;
const PAGES_PER_TASK = 200;

export type PdfSummary = TextSummary & Partial<PdfFacts> & { pagesWithPictures?: number[] };

type Job = {
  file: { path: string; password?: string; outputPath: string };
  /** Reads this one alone. */
  page?: number;
  signal?: AbortSignal;
  onProgress?(fraction: number): void;
};

/** A range of pages at a time, so that memory and a task's time do not grow with the document. */
export async function writePages({ workers }: Services, { file, page, signal, onProgress }: Job): Promise<PdfSummary> {
  const notes = new Set<string>();
  const scans: Scan[] = [];
  let facts: PdfFacts | undefined;
  for (let first = page ?? 1; ; first += PAGES_PER_TASK) {
    const last = page ?? first + PAGES_PER_TASK - 1;
    const read = await workers.run("writePdfText", { ...file, first, last }, { signal });
    const { pages } = read;
    facts ??= read.facts;
    scans.push(...read.scans);
    for (const note of read.notes) notes.add(note);
    if (!page && last >= MAX_PAGES && pages > last) notes.add(`Only the first ${last} pages were read.`);
    if (page || last >= Math.min(pages, MAX_PAGES)) {
      const pagesWithPictures = scans.filter(({ regions }) => regions).map((scan) => scan.page);
      return { unit: "page", pages, ...facts, notes: [...notes], scans, pagesWithPictures };
    }
    onProgress?.(last / pages);
  }
}

export const pdfTextRecipe: TextRecipe<PdfSummary> = (services) => ({
  name: "pdf-text-2",
  make: ({ sourcePath: path, outputPath, onProgress }) =>
    writePages(services, { file: { path, outputPath }, onProgress }),
});
