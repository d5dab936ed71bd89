import type { TaskContext } from "../tasks";
import { type Scan, type TextPart, type TextSummary, writeTextParts } from "../text/text-parts";
import type { Figure } from "./block-reader";
import { type DocumentFile, openDocument } from "./open-document";
import type { Reading } from "./read-document";
import { toMarkdown } from "./to-markdown";

export const MAX_DOCUMENT_MEMORY_BYTES = 3 * 2 ** 30;
const BLOCKS_PER_PART = 200;
/** In pixels. */
const MIN_SCAN = { width: 250, height: 24 };

export type DocumentSummary = TextSummary & {
  title?: string;
  figures: number;
  comments?: number;
  attachments?: { fileName: string; contentType: string; sizeBytes: number }[];
};

function* partsOf({ sections, hasSlides }: Reading): Generator<TextPart> {
  if (hasSlides) {
    for (const [at, blocks] of sections.entries()) yield { page: at + 1, text: toMarkdown(blocks), blocks };
    return;
  }
  const all = sections.flat();
  for (let start = 0; start < all.length; start += BLOCKS_PER_PART) {
    const blocks = all.slice(start, start + BLOCKS_PER_PART);
    yield { text: toMarkdown(blocks) + (start + BLOCKS_PER_PART < all.length ? "\n\n" : ""), blocks };
  }
}

/** The pictures that are large enough to hold words. */
async function findScans(figures: Figure[]): Promise<Scan[]> {
  const scans: Scan[] = [];
  for (const [at, figure] of figures.entries()) {
    if (!("picture" in figure)) continue;
    const { withImage } = await import("../image/read-image");
    const size = await withImage({ bytes: figure.picture }, async (_, facts) => facts).catch(() => undefined);
    if (size && size.width >= MIN_SCAN.width && size.height >= MIN_SCAN.height)
      scans.push({ page: at + 1, regions: [] });
  }
  return scans;
}

export async function writeDocumentText(file: DocumentFile, context: TaskContext): Promise<DocumentSummary> {
  context.limitMemory(MAX_DOCUMENT_MEMORY_BYTES);
  const figures: Figure[] = [];
  const reading = await openDocument(file, figures);
  await writeTextParts(file.outputPath, partsOf(reading));
  return {
    ...(reading.hasSlides && { unit: "slide", pages: reading.sections.length }),
    title: reading.title,
    figures: figures.length,
    comments: reading.comments,
    attachments: reading.attachments?.map(({ bytes, ...named }) => ({ ...named, sizeBytes: bytes.length })),
    notes: [...reading.notes],
    scans: await findScans(figures),
    scansAreFigures: true,
  };
}
