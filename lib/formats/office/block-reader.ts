import type { OfficeContentNode as Node, OfficeAttachment, OfficeParserAST } from "officeparser";
import type { Block, Cell, Paragraph, Run } from "@/lib/contract/document-blocks";
import { chartTable } from "./chart-table";
import type { Parsed } from "./parse-document";
import { decodeSymbols, UNKNOWN_SYMBOL } from "./symbol-fonts";

const DRAWABLE = /^image\/(png|jpeg|gif|webp|tiff|svg\+xml|avif|hei[cf])$/;
const NOT_DRAWABLE = "Some pictures are linked from elsewhere or in a format such as EMF, and cannot be shown.";

/** Numbered from 1 by its place in the list. */
export type Figure = { picture: Uint8Array } | { chart: Node; ast: OfficeParserAST };

const isInline = (node: Node) =>
  node.type === "text" || node.type === "break" || (node.type === "code" && node.metadata?.math !== undefined);

function markerOf(item: Node & { type: "list" }) {
  const { listType, marker, itemIndex = 0, isTask, checked } = item.metadata ?? {};
  if (isTask) return checked ? "☒" : "☐";
  return marker?.trim() ?? (listType === "ordered" ? `${itemIndex + 1}.` : "•");
}

/** Turns the parser's nodes into blocks. The figures that it meets join `figures`, and what it leaves out `notes`. */
export function createBlockReader({ ast, notes, styles }: Parsed, figures: Figure[] = []) {
  const attachments = new Map(ast.attachments.map((attachment) => [attachment.name, attachment]));
  const figureNumbers = new Map<OfficeAttachment, number>();
  const seenComments = new Set<unknown>();
  const marks = new Map<unknown, string>();
  const counts = { footnote: 0, endnote: 0 };
  const footnotes: Block[] = [];

  function runOf(node: Node): Run {
    if (node.type === "break") return { text: node.metadata?.breakType === "lastRenderedPage" ? "" : "\n" };
    if (node.type === "code") return { text: node.text ?? "", role: "math" };
    const { superscript, subscript, bold, italic, strikethrough: struck, font } = node.formatting ?? {};
    // A PDF's reader has already decoded what its fonts allow.
    const text = decodeSymbols(node.text ?? "", font, ast.type === "pdf");
    if (text.includes(UNKNOWN_SYMBOL)) notes.add(`${UNKNOWN_SYMBOL} stands for a symbol that only its own font knows.`);
    const target = node.type === "text" ? node.metadata?.link : undefined;
    const link = /^(https?|mailto):/i.test(target ?? "") ? target : undefined;
    return { text, role: superscript ? "raised" : subscript ? "lowered" : undefined, bold, italic, struck, link };
  }

  function markOf(note: Node): Run {
    const { noteType = "footnote", noteId, mark: shown } = (note.type === "note" && note.metadata) || {};
    const key = noteId === undefined ? note : `${noteType} ${noteId}`;
    if (!marks.has(key)) {
      const number = ++counts[noteType];
      const own = shown || (noteType === "endnote" ? `e${number}` : String(number));
      // A book may mark every note with an asterisk.
      const mark = /\d/.test(own) ? own : `${own}${number}`;
      marks.set(key, mark);
      footnotes.push({ type: "footnote", mark, blocks: contentOf(note) });
    }
    return { text: marks.get(key) ?? "", role: "mark" };
  }

  function commentsOn(node: Node): Block[] {
    return (node.type === "comment" ? [node] : (node.comments ?? [])).flatMap((comment): Block[] => {
      const { author, commentId } = (comment.type === "comment" && comment.metadata) || {};
      const key = commentId === undefined ? comment : `${commentId} ${author} ${comment.text}`;
      if (seenComments.has(key)) return [];
      seenComments.add(key);
      return [{ type: "aside", label: author ? `Comment by ${author}` : "Comment", blocks: contentOf(comment) }];
    });
  }

  function figureOf(node: Node & { type: "image" | "chart" }): Block[] {
    const attachment = attachments.get(node.metadata?.attachmentName ?? "");
    const chart = attachment?.chartData;
    const description = node.type === "image" ? node.metadata?.altText || node.metadata?.caption : chart?.title;
    if (!attachment || !(chart || DRAWABLE.test(attachment.mimeType))) {
      notes.add(NOT_DRAWABLE);
      return [{ type: "figure", description }];
    }
    if (!figureNumbers.has(attachment)) {
      const figure = chart ? { chart: node, ast } : { picture: Buffer.from(attachment.data, "base64") };
      figureNumbers.set(attachment, figures.push(figure));
    }
    const number = figureNumbers.get(attachment);
    if (!chart) return [{ type: "figure", number, description }];
    const titles = [description, chart.yAxisTitle].filter(Boolean).join("; ");
    return [{ type: "figure", number, isChart: true, description: titles }, ...chartTable(chart)];
  }

  function rowOf(row: Node): Cell[] {
    let next = 0;
    return (row.children ?? []).map((cell) => {
      const {
        col: column = next,
        colSpan: columnSpan,
        rowSpan,
        shownText,
      } = (cell.type === "cell" && cell.metadata) || {};
      next = column + (columnSpan ?? 1);
      const shown: Node = shownText ? { ...cell, children: [{ type: "text", text: shownText }] } : cell;
      return { column, columnSpan, rowSpan, blocks: [...contentOf(shown), ...commentsOn(cell)] };
    });
  }

  /** Runs that follow each other make a paragraph. Only the first paragraph gets `look`. */
  function flow(nodes: Node[], look: Partial<Paragraph> = {}): Block[] {
    const blocks: Block[] = [];
    let comments: Block[] = [];
    let runs: Run[] = [];
    let nextLook = look;
    const endParagraph = () => {
      if (runs.some(({ text }) => text.trim()) || nextLook.marker?.match(/[\p{L}\d☐☒]/u)) {
        blocks.push({ type: "paragraph", runs, ...nextLook });
        nextLook = {};
      }
      blocks.push(...comments);
      [runs, comments] = [[], []];
    };
    for (const node of nodes) {
      if (isInline(node)) {
        runs.push(runOf(node), ...(node.notes ?? []).map(markOf));
        comments.push(...commentsOn(node));
      } else if (nextLook.marker && !runs.some(({ text }) => text.trim()) && /^(paragraph|heading)$/.test(node.type)) {
        // HTML may wrap an item's text in a paragraph.
        const [first, ...rest] = blocksOf(node);
        if (first?.type !== "paragraph") blocks.push(...(first ? [first, ...rest] : []));
        else {
          blocks.push({ ...first, marker: nextLook.marker, indent: nextLook.indent }, ...rest);
          nextLook = {};
        }
      } else {
        endParagraph();
        for (const block of blocksOf(node)) blocks.push(block);
      }
    }
    endParagraph();
    return blocks;
  }

  function contentOf(node: Node, look?: Partial<Paragraph>): Block[] {
    const content: Node[] = node.children?.length ? node.children : [{ type: "text", text: node.text }];
    const hasMarks = node.type !== "slide" && node.notes?.length;
    return flow(hasMarks ? [...content, { type: "text", notes: node.notes }] : content, look);
  }

  function ownBlocksOf(node: Node): Block[] {
    const style = node.metadata && "style" in node.metadata ? node.metadata.style : undefined;
    const headingLevel = styles?.get(style ?? "\0")?.headingLevel;
    switch (node.type) {
      case "heading":
        return contentOf(node, { headingLevel: headingLevel ?? node.metadata?.level ?? 1 });
      case "list":
        return contentOf(node, { headingLevel, marker: markerOf(node), indent: node.metadata?.indentation });
      case "table":
      case "sheet": {
        const children = node.children ?? [];
        const rows = children.filter(({ type }) => type === "row").map(rowOf);
        return [...flow(children.filter(({ type }) => type !== "row")), { type: "table", rows }];
      }
      case "image":
      case "chart":
        return figureOf(node);
      case "code":
        return [{ type: "code", text: node.text ?? "" }];
      case "note":
        markOf(node);
        return [];
      case "comment":
        return [];
      default:
        return contentOf(node, { headingLevel });
    }
  }

  const blocksOf = (node: Node): Block[] => [...ownBlocksOf(node), ...commentsOn(node)];

  return {
    read: (nodes: Node[]) => flow(nodes),
    countComments: () => seenComments.size,
    /** The footnotes met since the last call. */
    takeFootnotes: () => footnotes.splice(0),
  };
}
