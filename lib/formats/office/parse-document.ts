import { readFile, stat } from "node:fs/promises";
import {
  type OfficeContentNode,
  type OfficeError,
  type OfficeParserAST,
  type OfficeParserConfig,
  parseOffice,
} from "officeparser";
import { AppError } from "@/lib/errors";
import { markRtfChanges } from "./mark-rtf-changes";
import { takeListNumbers } from "./number-lists";
import { type PackageType, preparePackage } from "./prepare-package";
import { spellOutRtf } from "./spell-out";
import type { WordStyle } from "./word-styles";

const MAX_SLIDES = 10_000;
const MAX_FILE_BYTES = 256 * 2 ** 20;

export type OfficeType = PackageType | "rtf";
export type Parsed = { ast: OfficeParserAST; notes: Set<string>; styles?: Map<string, WordStyle> };

const RECOUNTED = "Its lists are numbered from 1 here, which may differ from a word processor's numbers.";
const CUT_SHORT = "It is larger than the reader's limits, and some of its content was left out.";
const warningNotes: Record<string, string> = {
  ALT_CHUNK_NOT_READ: "A document that is embedded in this one could not be read.",
  CONTENT_PART_NOT_READ: "A part of it is missing or encrypted, and was not read.",
  CHART_DATA_EXTRACTION_FAILED: "The data of a chart could not be read.",
  FORMULA_RESULTS_MISSING: "Some formulas have no saved result, and read as empty.",
  PDF_FONT_UNMAPPED:
    "A font does not say which letters it draws, so some text may be garbled. Look at the page itself.",
  PDF_ASSET_UNAVAILABLE: "Some text is in a font that could not be decoded, and is missing.",
  TABLE_CELL_LIMIT_EXCEEDED: CUT_SHORT,
  REPEATED_CONTENT_LIMIT_EXCEEDED: CUT_SHORT,
};

/** What a package may hold that has no text to give. */
const unreadParts: [RegExp, string][] = [
  [/\/embeddings\/.*(oleObject|\.docx|\.pptx|\.pdf)/i, "Embedded objects, such as old equations, were not read."],
  [/\/media\/.*\.(mp[34]|m4[av]|wav|wm[av]|mov|avi)$/i, "Its sound and video were left out."],
  [/\/ink\//, "Handwriting was left out."],
];

export async function refuseOversized(path: string) {
  if ((await stat(path)).size <= MAX_FILE_BYTES) return;
  throw new AppError("limit_exceeded", `This document is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB.`);
}

/** Nothing that a document points to is ever fetched. */
export async function parseBytes(bytes: Uint8Array, config: OfficeParserConfig, notes = new Set<string>()) {
  try {
    const ast = await parseOffice(bytes as Buffer, { allowRemoteAssets: false, ignoreSlideMasters: true, ...config });
    for (const { code } of ast.warnings) if (warningNotes[code]) notes.add(warningNotes[code]);
    return { ast, notes };
  } catch (cause) {
    const code = (cause as OfficeError).officeIssue?.code ?? "";
    if (/LIMIT|DEPTH|TOO_LARGE/.test(code)) {
      const limits = "2 million XML elements, 10,000 parts or the depth that can be read";
      throw new AppError("limit_exceeded", `This document is over the limit of ${limits}. Split it.`, { cause });
    }
    throw new AppError("unreadable_file", "This document is damaged. Save it again and upload the new copy.", {
      cause,
    });
  }
}

/** The parser leaves out empty slides, which would change the numbers of those after them. */
function everySlide({ content }: OfficeParserAST, count: number): OfficeContentNode[] {
  const slides = content.filter((node) => node.type === "slide");
  if (slides.length >= count) return slides;
  const byNumber = new Map(slides.map((slide) => [slide.metadata?.slideNumber, slide]));
  return Array.from({ length: count }, (_, at) => byNumber.get(at + 1) ?? { type: "slide" });
}

const hasNumberedList = (nodes: OfficeContentNode[] = []): boolean =>
  nodes.some(
    (node) => (node.type === "list" && node.metadata?.listType === "ordered") || hasNumberedList(node.children),
  );

export async function parseDocument(path: string, fileType: OfficeType): Promise<Parsed> {
  await refuseOversized(path);
  const notes = new Set<string>();
  const config = { fileType, extractAttachments: true };
  if (fileType === "rtf") {
    const rtf = await readFile(path, "latin1");
    if (!rtf.slice(0, 100).includes("{\\rtf")) {
      throw new AppError("unreadable_file", "This is not an RTF document. Check that its extension is right.");
    }
    if (!rtf.slice(-100).includes("}")) notes.add("This file is cut off: its end is missing.");
    const parsed = await parseBytes(Buffer.from(markRtfChanges(spellOutRtf(rtf), notes), "latin1"), config, notes);
    if (hasNumberedList(parsed.ast.content)) notes.add(RECOUNTED);
    return parsed;
  }
  const { bytes, styles, partNames, slideCount } = await preparePackage(path, fileType, notes);
  for (const [pattern, note] of unreadParts) if (partNames.some((name) => pattern.test(name))) notes.add(note);
  if (slideCount > MAX_SLIDES)
    throw new AppError("limit_exceeded", `This presentation has more than the limit of ${MAX_SLIDES} slides.`);
  const { ast } = await parseBytes(bytes, config, notes);
  if (fileType === "odt" || fileType === "odp") takeListNumbers(ast.content);
  if (fileType === "pptx" || fileType === "odp") ast.content = everySlide(ast, slideCount);
  return { ast, notes, styles };
}
