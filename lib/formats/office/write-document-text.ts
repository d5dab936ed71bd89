import type { TaskContext } from "../tasks";
import { type TextPart, type TextSummary, writeTextParts } from "../text/text-parts";
import type { Figure } from "./block-reader";
import { type DocumentFile, openDocument } from "./open-document";
import type { Reading } from "./read-document";
import { toMarkdown } from "./to-markdown";

export const MAX_DOCUMENT_MEMORY_BYTES = 3 * 2 ** 30;
const BLOCKS_PER_PART = 200;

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
  };
}
