import { type Citation, citationOf } from "@/lib/contract/citation";
import { AppError } from "@/lib/errors";
import { parseFormula } from "./formula";
import { documentLimits } from "./limits";
import { attribute, type MarkdownNode, nodeText, readMarkdown, takeTaskMark } from "./markdown-tokens";
import {
  type Alignment,
  type Block,
  type DocumentTree,
  type FigureBlock,
  type FormulaNode,
  type ListItem,
  type Run,
  runsText,
  type TextRun,
} from "./tree";

type Style = Omit<TextRun, "type" | "text">;
type Context = {
  isFigure(source: string): boolean;
  /** Absent inside a footnote, which cannot have footnotes of its own. */
  citeNote?(id: unknown): Run;
  /** The names of the files that may be cited, by id. */
  citedFiles?: Map<string, string>;
  /** Absent inside a footnote, where the source is written out. */
  addNote?(text: string): Run;
  depth: number;
  math?: boolean;
};

const styles: Record<string, Style> = { strong: { bold: true }, em: { italic: true }, s: { strike: true } };

function linkStyle(address: string): Style {
  const isSafe = /^(https?:\/\/|mailto:|tel:)./i.test(address) && address.length <= 4000;
  return isSafe ? { link: address } : {};
}

function toFormula(tex: string, isDisplay: boolean): FormulaNode | undefined {
  const formula = parseFormula(tex, isDisplay);
  return formula && { type: "formula", tex, formula };
}

/** A citation keeps its words and gains a footnote. A label that only names the source gives way to it. */
function citeFile(label: (Run | FigureBlock)[], words: string, { id, page }: Citation, context: Context) {
  const fileName = context.citedFiles?.get(id);
  if (!fileName) return label;
  const source = page ? `${fileName}, p. ${page}` : fileName;
  const rest = words.replace(fileName, "").replace(/\b(p|page|slide)\.? ?\d+/i, "");
  const isOnlySource = /^[\s,.:·()[\]]*$/.test(rest);
  if (!context.addNote)
    return [...(isOnlySource ? [] : label), { type: "text" as const, text: isOnlySource ? source : ` (${source})` }];
  return [...(isOnlySource ? [] : label), context.addNote(source)];
}

function parseInline(node: MarkdownNode, style: Style, context: Context): (Run | FigureBlock)[] {
  const inside = (added: Style = {}) =>
    node.children.flatMap((child) => parseInline(child, { ...style, ...added }, context));
  switch (node.type) {
    case "text":
      // `<br>` is the only way to break a line in a table cell; all other HTML stays text.
      return node.token.content
        .split(/<br ?\/?>/i)
        .flatMap((text): Run[] => [{ type: "break" }, { type: "text", text: text.replaceAll("\t", " "), ...style }])
        .slice(1);
    case "code_inline":
      return [{ type: "text", text: node.token.content, ...style, code: true }];
    case "math_inline":
      return [toFormula(node.token.content, false) ?? { type: "text", text: node.token.content, ...style, code: true }];
    case "softbreak":
      return [{ type: "text", text: " ", ...style }];
    case "hardbreak":
      return [{ type: "break" }];
    case "link": {
      const citation = citationOf(attribute(node, "href"));
      return citation
        ? citeFile(inside(), nodeText(node), citation, context)
        : inside(linkStyle(attribute(node, "href")));
    }
    case "footnote_ref":
      return [context.citeNote?.(node.token.meta?.id) ?? { type: "text", text: `[${node.token.meta?.label}]` }];
    case "image": {
      const source = attribute(node, "src");
      if (context.isFigure(source)) return [{ type: "figure", source, caption: nodeText(node) }];
      return [{ type: "text", text: nodeText(node) || source, ...style, ...linkStyle(source) }];
    }
    default:
      return inside(styles[node.type]);
  }
}

/** For headings and cells, where a figure has no room and leaves its caption. */
const parseRuns = (node: MarkdownNode, context: Context): Run[] =>
  parseInline(node, {}, context).map((run) => (run.type === "figure" ? { type: "text", text: run.caption } : run));

/** A figure takes a block of its own, and so parts the text around it. */
function parseParagraph(node: MarkdownNode, context: Context) {
  const blocks: Block[] = [];
  for (const run of parseInline(node, {}, context)) {
    const last = blocks.at(-1);
    if (run.type === "figure") blocks.push(run);
    else if (last?.type === "paragraph") last.runs.push(run);
    else if (run.type === "note" || runsText([run]).trim()) blocks.push({ type: "paragraph", runs: [run] });
  }
  return blocks;
}

function parseNested(node: MarkdownNode, context: Context) {
  if (context.depth >= documentLimits.depth) {
    throw new AppError("limit_exceeded", `Lists and quotes can be nested at most ${documentLimits.depth} deep.`);
  }
  return parseBlocks(node.children, { ...context, depth: context.depth + 1 });
}

function parseItem(node: MarkdownNode, context: Context): ListItem {
  const checked = takeTaskMark(node);
  return { ...(checked !== undefined && { checked }), blocks: parseNested(node, context) };
}

function parseTable(node: MarkdownNode, context: Context): Block {
  const cells = node.children.flatMap((section) => section.children).map((row) => row.children);
  const header = cells[0] ?? [];
  if (header.length > documentLimits.tableColumns) {
    throw new AppError(
      "limit_exceeded",
      `A table has ${header.length} columns; the limit is ${documentLimits.tableColumns}. Split it, or make a spreadsheet.`,
    );
  }
  return {
    type: "table",
    alignments: header.map((cell) => (attribute(cell, "style").split(":")[1] ?? "start") as Alignment),
    rows: cells.map((row) => row.map((cell) => parseRuns(cell, context))),
  };
}

function parseBlock(node: MarkdownNode, context: Context): Block | Block[] {
  const { token } = node;
  switch (node.type) {
    case "paragraph":
      return parseParagraph(node, context);
    case "heading":
      return { type: "heading", level: Number(token.tag.slice(1)), runs: parseRuns(node, context) };
    case "blockquote":
      return { type: "quote", blocks: parseNested(node, context) };
    case "bullet_list":
    case "ordered_list": {
      const start = node.type === "ordered_list" ? Number(attribute(node, "start") || 1) : undefined;
      return { type: "list", start, items: node.children.map((item) => parseItem(item, context)) };
    }
    case "fence":
    case "code_block":
    case "math_block": {
      const [text, language = ""] = [token.content.trimEnd(), token.info.trim().split(" ")[0]];
      const isMath = node.type === "math_block" || (context.math && language === "math");
      return (isMath && toFormula(text, true)) || { type: "code", text, language };
    }
    case "table":
      return parseTable(node, context);
    case "hr":
      return { type: "rule" };
    default:
      return [];
  }
}

const parseBlocks = (nodes: MarkdownNode[], context: Context): Block[] =>
  nodes.flatMap((node) => parseBlock(node, context));

/** Writers often repeat the title as the first heading, and then start their sections at `##`. */
function arrangeHeadings(blocks: Block[], title: string) {
  const [first] = blocks;
  const repeatsTitle = first?.type === "heading" && runsText(first.runs).toLowerCase() === title.toLowerCase();
  const kept = repeatsTitle ? blocks.slice(1) : blocks;
  const headings = kept.filter((block) => block.type === "heading");
  const top = headings.reduce((level, heading) => Math.min(level, heading.level), 6);
  for (const heading of headings) heading.level -= top - 1;
  return kept;
}

/** CommonMark with tables, task lists, strikethrough and footnotes. An image that is no figure becomes a link. */
export function parseMarkdown(
  body: string,
  title: string,
  { isFigure, math, citedFiles }: Pick<Context, "isFigure" | "math" | "citedFiles">,
): DocumentTree {
  const nodes = readMarkdown(body, { math });
  const definitions = nodes.find((node) => node.type === "footnote_block")?.children ?? [];
  const definitionsById = new Map(definitions.map((node) => [node.token.meta?.id, node.children]));
  const numbers = new Map<unknown, number>();
  const notes: Block[][] = [];

  function citeNote(id: unknown): Run {
    const known = numbers.get(id);
    if (known) return { type: "note", number: known, isFirst: false };
    const number = notes.push(
      parseBlocks(definitionsById.get(id) ?? [], { isFigure: () => false, math, citedFiles, depth: 0 }),
    );
    numbers.set(id, number);
    return { type: "note", number, isFirst: true };
  }

  function addNote(text: string): Run {
    const number = notes.push([{ type: "paragraph", runs: [{ type: "text", text }] }]);
    return { type: "note", number, isFirst: true };
  }

  return {
    blocks: arrangeHeadings(parseBlocks(nodes, { isFigure, math, citedFiles, citeNote, addNote, depth: 0 }), title),
    notes,
  };
}
