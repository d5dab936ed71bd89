import type { TaskContext } from "@/lib/formats/tasks";
import { type PdfTextRequest, readPage, withPdfText } from "./read-pdf-text";

const MAX_PAGES_PER_SEARCH = 2000;
const MAX_MATCHING_PAGES = 40;
const CONTEXT_CHARACTERS = 150;

type PdfSearch = Pick<PdfTextRequest, "path" | "password" | "page"> & { search: string };

const onOneLine = (text: string) => text.normalize("NFKC").replace(/\s+/g, " ").trim();

/** The pages from `page` on that hold a phrase, whatever its case and line breaks, each with its first occurrence. */
export function searchPdf(request: PdfSearch, context: TaskContext) {
  const phrase = new RegExp(RegExp.escape(onOneLine(request.search)), "giu");
  return withPdfText(request, context, async (document) => {
    const pages = document.numPages;
    const matches = [];
    let page = request.page ?? 1;
    const lastPage = Math.min(pages, page + MAX_PAGES_PER_SEARCH - 1);
    for (; page <= lastPage && matches.length < MAX_MATCHING_PAGES; page++) {
      const text = onOneLine(await readPage(await document.getPage(page)));
      const [first, ...others] = text.matchAll(phrase);
      if (!first) continue;
      const end = first.index + first[0].length + CONTEXT_CHARACTERS;
      matches.push({
        page,
        count: 1 + others.length,
        text: text.slice(Math.max(0, first.index - CONTEXT_CHARACTERS), end),
      });
    }
    return { pages, matches, nextPage: page <= pages ? page : undefined };
  });
}
