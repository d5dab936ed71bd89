import { readFile, stat } from "node:fs/promises";
import type { OfficeContentNode } from "officeparser";
import { createBlockReader } from "../office/block-reader";
import { parseBytes } from "../office/parse-document";
import type { TaskContext } from "../tasks";
import { type Scan, type TextPart, writeTextParts } from "../text/text-parts";
import { describePdf } from "./describe-pdf";
import type { Layout } from "./mend-layout";
import { withPdf } from "./open-pdf";
import { pageText } from "./page-text";
import { surveyPage } from "./survey-page";

const MAX_MEMORY_BYTES = 2 ** 30;
/** The layout's reader takes the whole file into memory. */
const MAX_LAID_OUT_BYTES = 256 * 2 ** 20;
/** A logo that is in the same place on page after page is read once. */
const MAX_LOGO_AREA = 0.1;
const EARLIER_OCR = "Some pages are scans that carry text from an earlier OCR, which may hold mistakes.";

type Request = { path: string; password?: string; outputPath: string; first: number; last: number };

const isGarbled = (text: string) => text.replace(/[^\p{Cc}\p{Co}\ufffd]|\s/gu, "").length > text.length * 0.3;

/** Gives a function from a page to its layout: columns in reading order, tables, and words joined at hyphens. */
async function readLayout({ path, password, first, last }: Request, notes: Set<string>) {
  const pdfParserConfig = {
    pageRange: `${first}-${last}`,
    keepHeadersAndFootersInPages: true,
    extractTextColor: false,
    // The worker's own limits stand in for these.
    separateProcess: false,
    maxTextItems: Infinity,
    maxOperators: Infinity,
  };
  const config = { fileType: "pdf" as const, password, ignoreComments: true, pdfParserConfig };
  const parsed = await parseBytes(await readFile(path), config, notes);
  const reader = createBlockReader(parsed);
  const pages = new Map<number | undefined, OfficeContentNode>(
    parsed.ast.content.filter((node) => node.type === "page").map((node) => [node.metadata?.pageNumber, node]),
  );
  return (page: number): Layout => ({ ...reader, nodes: pages.get(page)?.children ?? [] });
}

/** Adds the text of a range of pages to `outputPath`, and says which of them need OCR. */
export async function writePdfText(request: Request, context?: TaskContext) {
  const { size } = await stat(request.path);
  context?.limitMemory(MAX_MEMORY_BYTES + 3 * size);
  return withPdf(request, async (document) => {
    const { first } = request;
    const last = Math.min(request.last, document.numPages);
    const notes = new Set<string>();
    const canLayOut = first <= last && size <= MAX_LAID_OUT_BYTES;
    const layOut = canLayOut ? await readLayout({ ...request, last }, notes).catch(() => undefined) : undefined;
    const labels = await document.getPageLabels();
    const seenLogos = new Set<string>();
    const scans: Scan[] = [];

    async function* parts(): AsyncGenerator<TextPart> {
      for (let page = first; page <= last; page++) {
        const survey = await surveyPage(await document.getPage(page));
        const hasText = survey.plainText !== "" && !isGarbled(survey.plainText);
        const regions = survey.regions.filter((region) => !seenLogos.has(JSON.stringify(region)));
        for (const region of regions)
          if (region.width * region.height < MAX_LOGO_AREA) seenLogos.add(JSON.stringify(region));
        if (hasText ? regions.length > 0 : survey.plainText || !survey.isBlank)
          scans.push(hasText ? { page, regions } : { page });
        if (survey.hasOcrLayer) notes.add(EARLIER_OCR);
        const label = labels?.[page - 1];
        const printed = hasText && label && label !== String(page) ? `[Numbered ${label.slice(0, 40)}]` : "";
        const text = [printed, hasText ? pageText(survey, layOut?.(page), notes) : "", ...survey.annotations]
          .filter(Boolean)
          .join("\n");
        yield { page, text, isOcr: survey.hasOcrLayer || undefined };
      }
    }

    await writeTextParts(request.outputPath, parts());
    const facts = first === 1 ? await describePdf(document) : undefined;
    if (facts && (await document.getAttachments())) notes.add("Files that are attached to this PDF were not read.");
    return { pages: document.numPages, facts, scans, notes: [...notes] };
  });
}
