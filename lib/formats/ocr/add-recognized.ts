import type { Block } from "@/lib/contract/document-blocks";
import { toMarkdown } from "../office/to-markdown";
import { nameScans } from "../text/name-pages";
import { readTextParts, type Scan, type TextPart, type TextSummary, writeTextParts } from "../text/text-parts";
import type { Recognized } from "./recognize-picture";

type Request = Pick<TextSummary, "unit" | "scansAreFigures"> & {
  path: string;
  outputPath: string;
  scans: Scan[];
  recognized: Recognized[];
};

function withPageRead(part: TextPart, read?: Recognized): TextPart {
  if (!read?.text) return part;
  const text = part.text ? `${part.text}\n\n[In pictures, read by OCR]\n${read.text}` : `[Read by OCR]\n${read.text}`;
  return { ...part, text, isOcr: true, layer: read.layer };
}

const figuresIn = (blocks: Block[]): (Block & { type: "figure" })[] =>
  blocks.flatMap((block) => {
    if (block.type === "table") return block.rows.flat().flatMap((cell) => figuresIn(cell.blocks));
    return "blocks" in block ? figuresIn(block.blocks) : block.type === "figure" ? block : [];
  });

function withFiguresRead(part: TextPart, byNumber: Map<number, Recognized>): TextPart {
  const { blocks = [] } = part;
  const figures = figuresIn(blocks);
  for (const figure of figures) figure.ocrText = byNumber.get(figure.number ?? 0)?.text || undefined;
  if (!figures.some(({ ocrText }) => ocrText)) return part;
  return { ...part, text: toMarkdown(blocks) + (part.text.endsWith("\n\n") ? "\n\n" : ""), isOcr: true };
}

/** Copies a text with what OCR found put in its pages, marked. Gives the notes on it, also for scans that were not read. */
export async function addRecognized({ path, outputPath, scans, recognized, ...summary }: Request): Promise<string[]> {
  const byPage = new Map(recognized.map((one) => [one.page, one]));
  async function* parts() {
    for await (const part of readTextParts(path)) {
      yield summary.scansAreFigures ? withFiguresRead(part, byPage) : withPageRead(part, byPage.get(part.page ?? 1));
    }
  }
  await writeTextParts(outputPath, parts());

  const note = (word: (where: string) => string, holds: (scan: Scan, read?: Recognized) => unknown) => {
    const pages = scans.filter((scan) => holds(scan, byPage.get(scan.page))).map(({ page }) => page);
    return pages.length > 0 ? [word(nameScans(pages, summary))] : [];
  };
  return [
    ...note(
      (where) => `Text on ${where} was read by OCR, which can mistake letters, numbers and a table's columns.`,
      (_, read) => read?.text,
    ),
    ...note(
      (where) =>
        `Some of ${where} was hard to read, and may be wrong or missing: it may be handwritten, blurred or in a language that OCR has not been given.`,
      (_, read) => read?.text && read.isDoubtful,
    ),
    ...note(
      (where) => `OCR found no text that it could read on ${where}.`,
      (scan, read) => summary.unit && !scan.regions && read && !read.text,
    ),
    ...note(
      (where) => `Scans or pictures on ${where} have not been read by OCR, so any text in them is missing.`,
      (_, read) => !read,
    ),
  ];
}
