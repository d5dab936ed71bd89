import { statSync } from "node:fs";
import type { PDFDocumentProxy, PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { AppError } from "@/lib/errors";
import type { TaskContext } from "@/lib/formats/tasks";
import { withPdf } from "./open-pdf";

/** A scan has no text to fill the character limit, so the pages visited need a limit of their own. */
const MAX_PAGES_PER_READ = 2000;
const MAX_OUTLINE_ENTRIES = 100;
const MAX_LABEL_CHARACTERS = 200;
const MAX_MEMORY_BYTES = 512 * 2 ** 20;

export type PdfTextRequest = {
  path: string;
  password?: string;
  /** The one page to read, from 1. Without it, pages are read from the first until `maxCharacters` is reached. */
  page?: number;
  /** Characters to skip on the first page read. */
  offset?: number;
  maxCharacters: number;
};

export type PdfText = {
  pages: number;
  title?: string;
  author?: string;
  outline: { title: string; level: number; page: number | null }[];
  texts: { page: number; text: string }[];
  /** Where the text goes on. */
  next?: { page: number; offset: number };
};

/** Opens a PDF to read its text: under a limit on memory, and only if it has the page asked for. */
export function withPdfText<Result>(
  request: Pick<PdfTextRequest, "path" | "password" | "page">,
  context: TaskContext,
  read: (document: PDFDocumentProxy) => Promise<Result>,
): Promise<Result> {
  context.limitMemory(MAX_MEMORY_BYTES + statSync(request.path).size);
  return withPdf(request, (document) => {
    const pages = document.numPages;
    if (request.page !== undefined && request.page > pages) {
      throw new AppError("invalid_request", `There is no page ${request.page}: this PDF ends at page ${pages}.`);
    }
    return read(document);
  });
}

export function readPdfText(request: PdfTextRequest, context: TaskContext): Promise<PdfText> {
  return withPdfText(request, context, async (document) => {
    const info: { Title?: string; Author?: string } = (await document.getMetadata()).info;
    return {
      pages: document.numPages,
      title: info.Title?.slice(0, MAX_LABEL_CHARACTERS) || undefined,
      author: info.Author?.slice(0, MAX_LABEL_CHARACTERS) || undefined,
      outline: request.page === undefined ? await readOutline(document) : [],
      ...(await readPages(document, request)),
    };
  });
}

async function readPages(document: PDFDocumentProxy, request: PdfTextRequest) {
  const lastPage = request.page ?? Math.min(document.numPages, MAX_PAGES_PER_READ);
  const texts: PdfText["texts"] = [];
  let room = request.maxCharacters;
  let offset = request.offset ?? 0;

  for (let page = request.page ?? 1; page <= lastPage; page++) {
    const text = (await readPage(await document.getPage(page))).slice(offset);
    if (text.length > room) {
      if (room > 0) texts.push({ page, text: text.slice(0, room) });
      return { texts, next: { page, offset: offset + room } };
    }
    texts.push({ page, text });
    room -= text.length;
    offset = 0;
  }
  return { texts, next: lastPage < document.numPages ? { page: lastPage + 1, offset: 0 } : undefined };
}

export async function readPage(page: PDFPageProxy): Promise<string> {
  const { items } = await page.getTextContent();
  const body = items.map((item) => ("str" in item ? item.str + (item.hasEOL ? "\n" : "") : "")).join("");
  const annotations: Annotation[] = await page.getAnnotations();
  page.cleanup();
  return [body, ...new Set(annotations.flatMap(describeAnnotation))].join("\n").trim();
}

type Annotation = {
  subtype: string;
  fieldName?: string;
  fieldValue?: string | string[];
  contentsObj?: { str: string };
};

/** What people typed into a form, and their comments, are not part of a page's own text. */
function describeAnnotation({ subtype, fieldName, fieldValue, contentsObj }: Annotation): string[] {
  if (subtype === "Widget") return fieldValue?.length ? [`[Field ${fieldName}: ${fieldValue}]`] : [];
  const isComment = subtype !== "Link" && subtype !== "Popup" && contentsObj?.str;
  return isComment ? [`[Comment: ${contentsObj.str}]`] : [];
}

/** The top two levels, which let a reader choose a page of a long document. */
async function readOutline(document: PDFDocumentProxy): Promise<PdfText["outline"]> {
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
