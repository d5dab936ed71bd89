import { type Block, type Cell, type Paragraph, plainParagraph, type Run } from "@/lib/contract/document-blocks";
import { AppError } from "@/lib/errors";

const MAX_TABLE_PLACES = 2_000_000;
/** Raised only by custom, so that `^` would mislead. */
const DECORATIVE = /^(st|nd|rd|th|er|re|ème|[®™©°ºª*†‡]+)$/;

/** A word processor splits a word into runs wherever it was edited. */
function joinRuns(runs: Run[]) {
  const joined: Run[] = [];
  for (const run of runs.filter(({ text }) => text)) {
    const last = joined.at(-1);
    const isAlike = last && last.role === run.role && last.link === run.link && !last.struck === !run.struck;
    if (isAlike && run.role !== "mark" && run.role !== "math") last.text += run.text;
    else joined.push({ ...run });
  }
  return joined;
}

function runText({ text, role, struck, link }: Run, next?: Run) {
  const core = text.trim();
  if (!core) return text;
  const runsOn = text.endsWith(core) && /^[\p{L}\d]/u.test(next?.text ?? "");
  const script = core.length > 1 || runsOn ? `{${core}}` : core;
  let marked = core;
  if (role === "math") marked = `$${core}$`;
  if (role === "mark") marked = `[^${core}]`;
  if (role === "lowered") marked = `_${script}`;
  if (role === "raised" && !DECORATIVE.test(core)) marked = `^${script}`;
  if (struck) marked = `~~${marked}~~`;
  if (link && !link.endsWith(core)) marked = `[${marked}](${link})`;
  return text.replace(core, () => marked);
}

function paragraphText({ runs, headingLevel, marker, indent = 0 }: Paragraph) {
  const text = joinRuns(runs)
    .map((run, at, all) => runText(run, all[at + 1]))
    .join("")
    .trimEnd()
    // In a line that is set in columns, a tab at the start is an empty cell.
    .replace(/^\s+/, (start, _, line) => (line.includes("\t", start.length) ? start.replace(/[^\t]/g, "") : ""));
  const isBullet = marker !== undefined && !/[\p{L}\d☐☒☑✓✔✗]/u.test(marker);
  const numbered = marker && !isBullet ? `${marker} ${text}` : text;
  if (headingLevel) return `${"#".repeat(Math.min(headingLevel, 6))} ${numbered.replaceAll("\n", " ")}`;
  if (marker === undefined) return text;
  return "  ".repeat(Math.min(indent, 9)) + (isBullet && marker ? `- ${text}` : numbered);
}

/** A table inside a cell becomes a line for each row. */
function cellText(blocks: Block[]): string {
  const rowText = (cells: Cell[]) => cells.map((cell) => cellText(cell.blocks)).join("; ");
  return toMarkdown(
    blocks.flatMap((block) => (block.type === "table" ? block.rows.map((row) => plainParagraph(rowText(row))) : block)),
  );
}

/** Markdown cannot merge cells. A label is repeated in the places that it covers; a number never is, or sums would grow. */
function tableText(rows: Cell[][]) {
  const width = rows.flat().reduce((widest, { column, columnSpan = 1 }) => Math.max(widest, column + columnSpan), 0);
  if (width * rows.length > MAX_TABLE_PLACES) {
    throw new AppError("limit_exceeded", "A table in this document has more than the limit of 2 million cells.");
  }
  const grid = rows.map(() => Array<string>(width).fill(""));
  for (const [top, cells] of rows.entries()) {
    for (const { column, columnSpan = 1, rowSpan = 1, blocks } of cells) {
      const text = cellText(blocks)
        .replaceAll("|", "\\|")
        .replace(/\s*\n\s*/g, "<br>");
      const isLabel = /^\p{L}{2}/u.test(text) && text.length <= 200;
      for (const [down, line] of grid.slice(top, top + rowSpan).entries()) {
        if (top === 0 && isLabel && columnSpan < width) line.fill(text, column, column + columnSpan);
        else line[column] = down === 0 || isLabel || !text ? text : "(merged with above)";
      }
    }
  }
  const [head = "", ...body] = grid.map((line) => `| ${line.join(" | ")} |`);
  return width === 0 ? "" : [head, `|${" --- |".repeat(width)}`, ...body].join("\n");
}

function blockText(block: Block): string {
  switch (block.type) {
    case "paragraph":
      return paragraphText(block);
    case "table":
      return tableText(block.rows);
    case "code":
      return `\`\`\`\n${block.text}\n\`\`\``;
    case "figure": {
      const name = block.number
        ? `Embedded figure ${block.number}${block.isChart ? ", a chart" : ""}`
        : "Picture, not shown";
      const mark = `[${name}${block.description ? `: ${block.description.replace(/\s+/g, " ")}` : ""}]`;
      // On the figure's own line, so that a plot's scattered labels do not pass for the document's paragraphs.
      return block.ocrText ? `${mark} [In this figure, read by OCR: ${block.ocrText.replace(/\n+/g, " / ")}]` : mark;
    }
    case "aside":
      return `[${block.label}: ${toMarkdown(block.blocks)}]`;
    case "footnote":
      return `[^${block.mark}]: ${toMarkdown(block.blocks)}`;
  }
}

/** For a model and for search, so the text is not escaped, and bold and italic, which split words, are not marked. */
export function toMarkdown(blocks: Block[]): string {
  const isItem = (block?: Block) => block?.type === "paragraph" && block.marker !== undefined && !block.headingLevel;
  return blocks
    .map((block, at) => {
      const text = blockText(block);
      return text && text + (isItem(block) && isItem(blocks[at + 1]) ? "\n" : "\n\n");
    })
    .join("")
    .trimEnd();
}
