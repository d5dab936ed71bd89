import { namePages } from "../text/name-pages";
import { readTextParts, type Scan, type TextSummary, writeTextParts } from "../text/text-parts";
import type { Recognized } from "./recognize-scans";

type Request = Pick<TextSummary, "unit"> & {
  path: string;
  outputPath: string;
  scans: Scan[];
  recognized: Recognized[];
};

/** Copies a text with what OCR found put in its pages, marked. Gives the notes on it, also for scans that were not read. */
export async function addRecognized({ path, outputPath, scans, recognized, unit }: Request): Promise<string[]> {
  const byPage = new Map(recognized.map((one) => [one.page, one]));
  async function* parts() {
    for await (const part of readTextParts(path)) {
      const found = byPage.get(part.page ?? 1)?.text;
      if (!found) yield part;
      else if (!part.text) yield { ...part, text: `[Read by OCR]\n${found}`, isOcr: true as const };
      else yield { ...part, text: `${part.text}\n\n[In pictures, read by OCR]\n${found}`, isOcr: true as const };
    }
  }
  await writeTextParts(outputPath, parts());

  const note = (word: (where: string) => string, holds: (scan: Scan, read?: Recognized) => unknown) => {
    const pages = scans.filter((scan) => holds(scan, byPage.get(scan.page))).map(({ page }) => page);
    return pages.length > 0 ? [word(unit ? namePages(pages) : "this picture")] : [];
  };
  return [
    ...note(
      (where) => `Text on ${where} was read by OCR, which can mistake letters and numbers, and loses table columns.`,
      (_, read) => read?.text,
    ),
    ...note(
      (where) =>
        `Some of ${where} was hard to read, and may be wrong or missing: it may be handwritten, blurred or in a language that OCR has not been given.`,
      (_, read) => read?.text && read.isDoubtful,
    ),
    ...note(
      (where) => `OCR found no text that it could read on ${where}.`,
      (scan, read) => unit && !scan.regions && read && !read.text,
    ),
    ...note(
      (where) => `Scans or pictures on ${where} have not been read by OCR, so any text in them is missing.`,
      (_, read) => !read,
    ),
  ];
}
