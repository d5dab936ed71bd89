import {
  Document,
  Footer,
  Packer,
  PageBreak,
  PageNumber,
  Paragraph,
  Tab,
  TableOfContents,
  TabStopType,
  TextRun,
} from "docx";
import { type DocxContext, toDocxBlocks, toDocxParagraph } from "./docx-blocks";
import { toDocxImage, toDocxRuns } from "./docx-runs";
import { docxStyles, twips } from "./docx-styles";
import { LOGO_BOX, PAGE_MARGIN, pageSizes } from "./page-layout";
import { contentsLabel, guessMainLanguage } from "./script";
import { type Block, blocksText, blockText, type Design, type DocumentTree } from "./tree";

/** Laying out pages is slow. Past this, Word numbers the contents when it opens the file. */
const MAX_LAID_OUT_CHARACTERS = 100_000;

function writeFooter({ design, width }: DocxContext) {
  const pageNumber = new TextRun({ children: [new Tab(), PageNumber.CURRENT, " / ", PageNumber.TOTAL_PAGES] });
  const paragraph = new Paragraph({
    style: "Footer",
    tabStops: [{ type: TabStopType.RIGHT, position: twips(width) }],
    children: [...toDocxRuns([{ type: "text", text: design.footer }]), pageNumber],
  });
  return new Footer({ children: [paragraph] });
}

function writeOpening(context: DocxContext, language?: string) {
  const { logo, title, tableOfContents } = context.design;
  const label = contentsLabel(language);
  const contents = () => [
    toDocxParagraph([{ type: "text", text: label }], context, { style: "TOCHeading" }),
    new TableOfContents(label, { hyperlink: true, headingStyleRange: "1-3" }),
    new Paragraph({ children: [new PageBreak()] }),
  ];
  return [
    ...(logo ? [toDocxParagraph([], context, { children: [toDocxImage(logo, LOGO_BOX, "Logo")] })] : []),
    toDocxParagraph([{ type: "text", text: title }], context, { style: "Title" }),
    ...(tableOfContents ? contents() : []),
  ];
}

/** A Word footnote holds only paragraphs, so anything else in one is reduced to its text. */
function writeNote(blocks: Block[], context: DocxContext) {
  const paragraphs = blocks.map((block, index) => {
    const runs = block.type === "paragraph" ? block.runs : [{ type: "text" as const, text: blockText(block) }];
    return toDocxParagraph(index === 0 ? [{ type: "text", text: " " }, ...runs] : runs, context, {
      style: "FootnoteText",
    });
  });
  return { children: paragraphs.length > 0 ? paragraphs : [new Paragraph({})] };
}

export async function writeDocx(tree: DocumentTree, design: Design) {
  const page = pageSizes[design.paper];
  const margin = twips(PAGE_MARGIN);
  const text = `${design.title}\n${blocksText(tree.blocks)}`;
  const language = guessMainLanguage(text);
  const context: DocxContext = {
    design,
    width: page.width - 2 * PAGE_MARGIN,
    rtl: language === "ar" || language === "he",
    depth: 0,
    lists: new Map(),
  };
  const children = [...writeOpening(context, language), ...toDocxBlocks(tree.blocks, context)];
  const document = new Document({
    title: design.title,
    creator: "Vitrine",
    lastModifiedBy: "Vitrine",
    styles: docxStyles(design.color),
    numbering: { config: [...context.lists].map(([reference, levels]) => ({ reference, levels })) },
    footnotes: Object.fromEntries(tree.notes.map((note, index) => [index + 1, writeNote(note, context)])),
    // Fills in the contents' page numbers, so that Word need not ask to update them.
    pageNumbers:
      design.tableOfContents && text.length <= MAX_LAID_OUT_CHARACTERS
        ? (await import("docx/layout")).estimatePageNumbersWith({ guess: true })
        : undefined,
    sections: [
      {
        properties: {
          page: {
            size: { width: twips(page.width), height: twips(page.height) },
            margin: { top: margin, right: margin, bottom: margin, left: margin },
          },
        },
        footers: { default: writeFooter(context) },
        children,
      },
    ],
  });
  return Packer.toBuffer(document);
}
