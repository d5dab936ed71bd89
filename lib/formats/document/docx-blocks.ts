import {
  BorderStyle,
  type ILevelsOptions,
  type IParagraphOptions,
  Paragraph,
  Table,
  TableCell,
  TableLayoutType,
  TableRow,
  WidthType,
} from "docx";
import { lighten } from "../colors";
import { toDocxFormula } from "./docx-formula";
import { toDocxImage, toDocxRuns } from "./docx-runs";
import { HAIRLINE, listLevels, shade, twips } from "./docx-styles";
import { INDENT, layOutTable, MAX_FIGURE_HEIGHT } from "./page-layout";
import { isRightToLeft } from "./script";
import {
  type Block,
  blockText,
  captionRuns,
  type Design,
  type ListBlock,
  type ListItem,
  type Run,
  runsText,
  type TableBlock,
} from "./tree";

export type DocxContext = {
  design: Design;
  /** Of the page's text, in points. */
  width: number;
  rtl: boolean;
  /** How many lists and quotes enclose the block. */
  depth: number;
  style?: string;
  /** The lists met so far, by name; the document must declare them. */
  lists: Map<string, ILevelsOptions[]>;
};

export function toDocxParagraph(runs: Run[], context: DocxContext, options: IParagraphOptions = {}) {
  return new Paragraph({
    style: context.style,
    bidirectional: isRightToLeft(runsText(runs), context.rtl) || undefined,
    indent: context.depth > 0 && !options.numbering ? { left: twips(INDENT * context.depth) } : undefined,
    children: toDocxRuns(runs),
    ...options,
  });
}

function toDocxList(list: ListBlock, context: DocxContext) {
  const declare = (name: string, marker: Parameters<typeof listLevels>[0]) => {
    if (!context.lists.has(name)) context.lists.set(name, listLevels(marker));
    return name;
  };
  // Each numbered list is its own in Word, so that it counts from its own start.
  const own =
    list.start === undefined
      ? declare("bullets", { bullets: ["•", "–"] })
      : declare(`numbers-${context.lists.size}`, { start: list.start });
  const referenceOf = ({ checked }: ListItem) =>
    checked === undefined ? own : declare(checked ? "done" : "open", { bullets: [checked ? "☑" : "☐"] });
  const inner = { ...context, depth: context.depth + 1, style: context.style ?? "ListParagraph" };

  return list.items.flatMap((item) => {
    const [first, ...rest] = item.blocks;
    const numbering = { reference: referenceOf(item), level: context.depth };
    if (first?.type !== "paragraph")
      return [toDocxParagraph([], inner, { numbering }), ...toDocxBlocks(item.blocks, inner)];
    return [toDocxParagraph(first.runs, inner, { numbering }), ...toDocxBlocks(rest, inner)];
  });
}

function toDocxTable(table: TableBlock, context: DocxContext) {
  const width = context.width - INDENT * context.depth;
  const { fontSize, padding, widths } = layOutTable(table, width);
  const { color } = context.design;
  const rtl = isRightToLeft(blockText(table), context.rtl);
  const none = { style: BorderStyle.NONE };
  const toCell = (runs: Run[], row: number, column: number) => {
    const alignment = table.alignments[column];
    const paragraph = toDocxParagraph(
      runs,
      { ...context, rtl, depth: 0 },
      {
        style: row === 0 ? "TableHeading" : "TableText",
        alignment: alignment === "start" ? undefined : alignment,
        children: toDocxRuns(runs, fontSize),
      },
    );
    return new TableCell({
      width: { size: twips(widths[column] ?? 0), type: WidthType.DXA },
      shading: row % 2 === 0 ? shade(row === 0 ? color : lighten(color, 0.95)) : undefined,
      children: [paragraph],
    });
  };
  return new Table({
    layout: TableLayoutType.FIXED,
    width: { size: twips(width), type: WidthType.DXA },
    indent: { size: twips(INDENT * context.depth), type: WidthType.DXA },
    columnWidths: widths.map(twips),
    visuallyRightToLeft: rtl || undefined,
    margins: { top: twips(4), bottom: twips(4), left: twips(padding), right: twips(padding) },
    borders: {
      top: HAIRLINE,
      bottom: HAIRLINE,
      insideHorizontal: HAIRLINE,
      left: none,
      right: none,
      insideVertical: none,
    },
    rows: table.rows.map(
      (cells, row) =>
        new TableRow({
          tableHeader: row === 0 || undefined,
          // Word cuts off a row that may not split and is taller than a page.
          cantSplit: cells.every((runs, column) => runsText(runs).length < 4 * (widths[column] ?? 0)),
          children: cells.map((runs, column) => toCell(runs, row, column)),
        }),
    ),
  });
}

function toDocxBlock(block: Block, context: DocxContext): (Paragraph | Table)[] {
  switch (block.type) {
    case "paragraph":
      return [toDocxParagraph(block.runs, context)];
    case "heading":
      return [toDocxParagraph(block.runs, context, { style: `Heading${block.level}` })];
    case "quote": {
      const style = isRightToLeft(blockText(block), context.rtl) ? "QuoteRtl" : "Quote";
      return toDocxBlocks(block.blocks, { ...context, depth: context.depth + 1, style });
    }
    case "list":
      return toDocxList(block, context);
    case "table":
      // Word joins tables that touch, and leaves no space below one.
      return [toDocxTable(block, context), new Paragraph({ style: "TableText" })];
    case "code":
      return block.text.split("\n").map((line, index, lines) => {
        const keepNext = lines.length <= 15 && index < lines.length - 1;
        const runs: Run[] = [{ type: "text", text: line.replaceAll("\t", "    ") }];
        return toDocxParagraph(runs, context, { style: "Code", bidirectional: undefined, keepNext });
      });
    case "figure": {
      const picture = context.design.figures.get(block.source);
      if (!picture) throw new Error("A figure has no picture");
      const box = { width: context.width - INDENT * context.depth, height: MAX_FIGURE_HEIGHT };
      const children = [toDocxImage(picture, box, block.caption)];
      const image = toDocxParagraph([], context, { style: "Figure", keepNext: block.caption !== "", children });
      if (!block.caption) return [image];
      return [image, toDocxParagraph(captionRuns(block), context, { style: "Caption" })];
    }
    case "formula":
      return [toDocxParagraph([], context, { children: [toDocxFormula(block.formula, true)] })];
    case "rule":
      return [toDocxParagraph([], context, { border: { bottom: HAIRLINE } })];
  }
}

export const toDocxBlocks = (blocks: Block[], context: DocxContext) =>
  blocks.flatMap((block) => toDocxBlock(block, context));
