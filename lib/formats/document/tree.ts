/** The one form of a document: parsers make it, and the PDF and DOCX writers read it. */

import type { Formula } from "./formula";

export type TextRun = {
  type: "text";
  text: string;
  bold?: boolean;
  italic?: boolean;
  strike?: boolean;
  code?: boolean;
  link?: string;
};

/** `tex` is kept as the words that stand for it. */
export type FormulaNode = { type: "formula"; tex: string; formula: Formula };

export type Run =
  | TextRun
  | FormulaNode
  | { type: "break" }
  | { type: "tab" }
  /** `number` counts from 1 into `notes`. Only the first mention carries the note to the foot of its page. */
  | { type: "note"; number: number; isFirst: boolean };

export type Alignment = "start" | "left" | "center" | "right";
export type ListItem = { checked?: boolean; blocks: Block[] };
export type ListBlock = { type: "list"; start?: number; items: ListItem[] };
/** The first row is the header. */
export type TableBlock = { type: "table"; alignments: Alignment[]; rows: Run[][][] };
/** `label` stands before the caption on the page: "Figure 2: ". */
export type FigureBlock = { type: "figure"; source: string; caption: string; label?: string };

export type Block =
  | { type: "paragraph"; runs: Run[] }
  | { type: "heading"; level: number; runs: Run[] }
  | { type: "quote"; blocks: Block[] }
  | { type: "code"; text: string; language: string }
  | { type: "rule" }
  | FormulaNode
  | ListBlock
  | TableBlock
  | FigureBlock;

export type DocumentTree = { blocks: Block[]; notes: Block[][] };

/** A PNG or JPEG, with its size in CSS pixels. */
export type Picture = { data: Buffer; type: "png" | "jpg"; width: number; height: number };

/** All that a writer needs besides the tree. */
export type Design = {
  title: string;
  paper: "a4" | "letter";
  tableOfContents: boolean;
  /** `#rrggbb` */
  color: string;
  footer: string;
  logo?: Picture;
  figures: Map<string, Picture>;
};

export const captionRuns = ({ label = "", caption }: FigureBlock): Run[] => [{ type: "text", text: label + caption }];

/** About as wide as the formula, and with every character that was typed into it. */
const signsOf = ({ tex }: FormulaNode) => tex.replace(/\\[a-z]+/gi, "×").replace(/[{}^_\s]/g, "");

export const runsText = (runs: Run[]) =>
  runs.map((run) => (run.type === "text" ? run.text : run.type === "formula" ? signsOf(run) : " ")).join("");

export function blockText(block: Block): string {
  switch (block.type) {
    case "paragraph":
    case "heading":
      return runsText(block.runs);
    case "quote":
      return blocksText(block.blocks);
    case "list":
      return blocksText(block.items.flatMap((item) => item.blocks));
    case "table":
      return block.rows.flat().map(runsText).join(" ");
    case "code":
      return block.text;
    case "figure":
      return block.caption;
    case "formula":
      return signsOf(block);
    case "rule":
      return "";
  }
}

export const blocksText = (blocks: Block[]) => blocks.map(blockText).join("\n");
