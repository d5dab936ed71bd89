import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import {
  generate,
  type OfficeAttachment,
  type OfficeContentNode,
  type OfficeParserAST,
  type PdfGeneratorConfig,
} from "officeparser";
import sharp from "sharp";
import type { Entry } from "yauzl";
import { readEntry } from "../archive/rewrite-zip";
import { entryName, withZip } from "../archive/zip-file";
import { fontFileName } from "../font-list";
import { findFamilies, fontFolder } from "../fonts";
import { odpBackdrops } from "../slides/odp-backdrops";
import type { TaskContext } from "../tasks";
import { parseDocument } from "./parse-document";
import { decodeSymbols } from "./symbol-fonts";
import { MAX_DOCUMENT_MEMORY_BYTES } from "./write-document-text";

const CHART_SIZE = { width: 480, height: 250 };
const BACKDROP_PIXELS = 1600;
const USUAL_SLIDE = { width: 960, height: 540 };

/** Lays nodes out as they are placed. Text that Helvetica lacks is drawn in our own fonts. */
async function drawAsPdf(ast: OfficeParserAST, content: OfficeContentNode[], config?: PdfGeneratorConfig) {
  const text = JSON.stringify([content, ast.attachments.map(({ chartData }) => chartData)]);
  const fallbackFonts = await Promise.all(
    findFamilies(text).map((family) => readFile(path.join(fontFolder, fontFileName(family, "400Regular")))),
  );
  // Subsets made by this engine lose glyphs.
  const pdfConfig = { engine: "native" as const, printHidden: true, fallbackFonts, subsetFonts: false, ...config };
  const { value } = await generate({ ...ast, content, auxiliary: undefined }, "pdf", { pdfConfig });
  return value as Uint8Array;
}

/** Without notes and comments, which would be drawn on pages of their own. */
function shownPart({ notes, comments, ...node }: OfficeContentNode): OfficeContentNode {
  const text = node.text && decodeSymbols(node.text, node.type === "text" ? node.formatting?.font : "");
  return { ...node, text, children: node.children?.map(shownPart) };
}

/** Each slide's backdrop as a picture. Slides that share one share the picture. */
async function drawBackdrops(file: string, size: typeof USUAL_SLIDE) {
  const parts = await withZip(file, "presentation", async (zip) => {
    const named = async (entry: Entry) => [entryName(entry), await readEntry(zip, entry)] as const;
    return new Map(await Array.fromAsync(zip.entries, named));
  });
  const drawn = new Map<string, OfficeAttachment | undefined>();
  return Array.fromAsync(odpBackdrops(parts, size), async (svg) => {
    if (!drawn.has(svg)) {
      const picture = sharp(Buffer.from(svg), { unlimited: true }).resize(BACKDROP_PIXELS, BACKDROP_PIXELS, {
        fit: "inside",
      });
      // The slide is still worth showing without it.
      const bytes = await picture
        .flatten({ background: "white" })
        .jpeg({ quality: 92 })
        .toBuffer()
        .catch(() => undefined);
      const name = `backdrop-${drawn.size}.jpg`;
      drawn.set(
        svg,
        bytes && { type: "image", name, extension: "jpg", mimeType: "image/jpeg", data: bytes.toString("base64") },
      );
    }
    return drawn.get(svg);
  });
}

const uncolored = (node: OfficeContentNode): OfficeContentNode => ({
  ...node,
  formatting: { ...node.formatting, color: undefined },
  children: node.children?.map(uncolored),
});

/** The parser has no fills for a table's cells, and gives its frame one that is never shown. */
const withPlainTables = (nodes: OfficeContentNode[]) =>
  nodes.flatMap((node, at) => {
    const next = nodes[at + 1];
    const isFrame = node.type === "drawing" && next?.type === "table" && next.bounds?.y === node.bounds?.y;
    return isFrame ? [] : node.type === "table" ? uncolored(node) : node;
  });

/** One page exactly: what has no place of its own is given the slide's whole face. */
function placeAll(slide: OfficeContentNode, { width, height }: typeof USUAL_SLIDE): OfficeContentNode {
  const face = { x: width * 0.05, y: height * 0.05, width: width * 0.9, height: height * 0.9 };
  const children: OfficeContentNode[] = slide.children?.length ? slide.children : [{ type: "paragraph", text: " " }];
  return shownPart({ ...slide, children: children.map((child) => ({ ...child, bounds: child.bounds ?? face })) });
}

export function drawChart(ast: OfficeParserAST, chart: OfficeContentNode) {
  const metadata = { pageSetup: CHART_SIZE };
  return drawAsPdf({ ...ast, metadata }, [
    placeAll({ type: "slide", children: [{ ...chart, bounds: undefined }] }, CHART_SIZE),
  ]);
}

/** Writes a PDF with a page for each slide of an OpenDocument presentation. */
export async function drawOdpSlides(file: { path: string; outputPath: string }, context: TaskContext) {
  context.limitMemory(MAX_DOCUMENT_MEMORY_BYTES);
  const { ast } = await parseDocument(file.path, "odp");
  const { width = USUAL_SLIDE.width, height = USUAL_SLIDE.height } = ast.metadata.pageSetup ?? {};
  const backdrops = await drawBackdrops(file.path, { width, height });
  const slides = ast.content.map((slide, at) => {
    const attachmentName = backdrops[at]?.name;
    const bounds = { x: 0, y: 0, width, height };
    const behind: OfficeContentNode[] = attachmentName ? [{ type: "image", bounds, metadata: { attachmentName } }] : [];
    return placeAll({ ...slide, children: [...behind, ...withPlainTables(slide.children ?? [])] }, { width, height });
  });
  const attachments = [...ast.attachments, ...new Set(backdrops.filter((one) => one !== undefined))];
  await writeFile(file.outputPath, await drawAsPdf({ ...ast, attachments }, slides));
  return {};
}
