// A document as it is read. The model's Markdown and the viewer's page are both made from this, so they cannot disagree.

export type Run = {
  text: string;
  /** The text of `math` is TeX. A `mark` points to a footnote. */
  role?: "raised" | "lowered" | "math" | "mark";
  bold?: boolean;
  italic?: boolean;
  struck?: boolean;
  link?: string;
};

/** `column` counts from 0. A row leaves out the places that are empty, or that a cell above reaches into. */
export type Cell = { column: number; columnSpan?: number; rowSpan?: number; blocks: Block[] };

export type Paragraph = {
  type: "paragraph";
  runs: Run[];
  /** From 1. */
  headingLevel?: number;
  /** A bullet, a check box or a clause number, as the document shows it. */
  marker?: string;
  indent?: number;
};

export type Block =
  | Paragraph
  | { type: "table"; rows: Cell[][] }
  | { type: "code"; text: string }
  /** One without a number cannot be drawn. `ocrText` is what OCR read in it. */
  | { type: "figure"; number?: number; isChart?: boolean; description?: string; ocrText?: string }
  /** What stands beside the text: a header, a comment, speaker notes. */
  | { type: "aside"; label: string; blocks: Block[] }
  | { type: "footnote"; mark: string; blocks: Block[] };

export const plainParagraph = (text: string, headingLevel?: number): Paragraph => ({
  type: "paragraph",
  runs: [{ text }],
  headingLevel,
});
