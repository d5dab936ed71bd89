import type { PDFDocumentProxy } from "pdfjs-dist/legacy/build/pdf.mjs";

const MAX_OUTLINE_ENTRIES = 100;
const MAX_LABEL_CHARACTERS = 200;

export type PdfFacts = {
  title?: string;
  author?: string;
  outline: { title: string; level: number; page: number | null }[];
};

export async function describePdf(document: PDFDocumentProxy): Promise<PdfFacts> {
  const info: { Title?: string; Author?: string } = (await document.getMetadata()).info;
  return {
    title: info.Title?.slice(0, MAX_LABEL_CHARACTERS) || undefined,
    author: info.Author?.slice(0, MAX_LABEL_CHARACTERS) || undefined,
    outline: await readOutline(document),
  };
}

/** The top two levels, which let a reader choose a page of a long document. */
async function readOutline(document: PDFDocumentProxy): Promise<PdfFacts["outline"]> {
  const chapters = (await document.getOutline()) ?? [];
  const entries = chapters.flatMap((chapter) => [
    { entry: chapter, level: 1 },
    ...chapter.items.map((entry: typeof chapter) => ({ entry, level: 2 })),
  ]);
  const kept = entries.length > MAX_OUTLINE_ENTRIES ? entries.filter(({ level }) => level === 1) : entries;
  return Promise.all(
    kept.slice(0, MAX_OUTLINE_ENTRIES).map(async ({ entry, level }) => ({
      title: entry.title.slice(0, MAX_LABEL_CHARACTERS),
      level,
      page: await findPage(document, entry.dest).catch(() => null),
    })),
  );
}

async function findPage(document: PDFDocumentProxy, destination: string | unknown[] | null) {
  const [target] = (typeof destination === "string" ? await document.getDestination(destination) : destination) ?? [];
  return (typeof target === "number" ? target : await document.getPageIndex(target)) + 1;
}
