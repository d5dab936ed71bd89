import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { generate, type OfficeContentNode, type OfficeParserAST, type PdfGeneratorConfig } from "officeparser";
import { fontFileName } from "../font-list";
import { findFamilies, fontFolder } from "../fonts";
import type { TaskContext } from "../tasks";
import { parseDocument } from "./parse-document";
import { decodeSymbols } from "./symbol-fonts";
import { MAX_DOCUMENT_MEMORY_BYTES } from "./write-document-text";

const CHART_SIZE = { width: 480, height: 250 };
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

const isLight = (color = "#000000") => /^#([c-f].){3}$/i.test(color);
const runsIn = (node: OfficeContentNode): OfficeContentNode[] => node.children?.flatMap(runsIn) ?? [node];

/** A theme's background picture is not drawn, and white text that stood on it would vanish. */
function withLegibleBackground(slide: OfficeContentNode): OfficeContentNode {
  if (slide.type !== "slide" || !isLight(slide.metadata?.background ?? "#ffffff")) return slide;
  const texts = runsIn(slide).filter(({ type, text }) => type === "text" && text?.trim());
  if (texts.length === 0 || !texts.every(({ formatting }) => isLight(formatting?.color))) return slide;
  return { ...slide, metadata: { slideNumber: 1, ...slide.metadata, background: "#3b4350" } };
}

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

/** Writes a PDF with a page for each slide. */
export async function drawSlides(
  file: { path: string; type: "pptx" | "odp"; outputPath: string },
  context: TaskContext,
) {
  context.limitMemory(MAX_DOCUMENT_MEMORY_BYTES);
  const { ast } = await parseDocument(file.path, file.type);
  const { width = USUAL_SLIDE.width, height = USUAL_SLIDE.height } = ast.metadata.pageSetup ?? {};
  const slides = ast.content.map((slide) => placeAll(withLegibleBackground(slide), { width, height }));
  await writeFile(file.outputPath, await drawAsPdf(ast, slides));
  return {};
}
