import type { OfficeContentNode as Node } from "officeparser";
import type { Block } from "@/lib/contract/document-blocks";
import { hasRightToLeft } from "../document/script";
import { toMarkdown } from "../office/to-markdown";
import { type FoundTable, findTables } from "./find-tables";
import { mendTables } from "./mend-tables";
import { holdsMiddleOf, type Survey, type TextItem } from "./survey-page";
import { isOnOneLine, runsOfLine, turnUpright } from "./text-lines";

const NO_LAYOUT = "The layout of some pages could not be worked out, so their columns may be out of order.";

/** A page as the parser laid it out, and the way to turn its nodes into blocks. */
export type Layout = { nodes: Node[]; read(nodes: Node[]): Block[] };

const lettersIn = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, "").length;

/** Line by line in the order of the file, which is how most programs write a page, with each table where it starts. */
function inFileOrder(items: TextItem[], tables: FoundTable[]): string {
  const tableOf = new Map(tables.flatMap((table) => table.items.map((item) => [item, table])));
  const pieces: (TextItem[] | FoundTable)[] = [];
  for (const item of items) {
    const table = tableOf.get(item);
    const line = pieces.at(-1);
    if (table) {
      if (!pieces.includes(table)) pieces.push(table);
    } else if (Array.isArray(line) && line.some((other) => isOnOneLine(other, item))) line.push(item);
    else pieces.push([item]);
  }
  const texts = pieces.map((piece) =>
    Array.isArray(piece)
      ? toMarkdown([{ type: "paragraph", runs: runsOfLine(piece) }])
      : `\n${toMarkdown([{ type: "table", rows: piece.rows }])}\n`,
  );
  return texts
    .join("\n")
    .replace(/(?<=\p{Ll})-\n(?=\p{Ll})/gu, "")
    .trim();
}

/** Whether two numbers of the page have become one. */
function hasJoinedNumbers(laidOut: string, plain: string) {
  const numbers = new Set(plain.match(/\d+/g));
  const isJoined = (digits: string) =>
    [...digits].some((_, at) => numbers.has(digits.slice(0, at)) && numbers.has(digits.slice(at)));
  return (laidOut.match(/\d{2,30}/g) ?? []).some((digits) => !numbers.has(digits) && isJoined(digits));
}

/**
 * A page's Markdown. The parser's layout is taken unless it has lost text, joined numbers, or read a table without
 * rules as columns of prose.
 */
export function pageText(survey: Survey, layout: Layout | undefined, notes: Set<string>): string {
  // The parser takes vertical lines from the left, and Japanese starts on the right.
  if (survey.isVertical) return survey.plainText;
  const { turns, plainText } = survey;
  const items = survey.items.map((item) => ({ ...item, ...turnUpright(item, turns) }));
  const nodes = mendTables(layout?.nodes ?? [], items, turns, notes);
  const laidOut = toMarkdown(layout?.read(nodes) ?? []);
  const isWhole = lettersIn(laidOut) >= lettersIn(plainText) * 0.9;
  // Only the parser puts right-to-left words in their order.
  if (isWhole && hasRightToLeft(plainText)) return laidOut;

  const tables = findTables(items);
  const known = nodes.flatMap(({ type, bounds }) => (type === "table" && bounds ? [turnUpright(bounds, turns)] : []));
  const isKnown = (table: FoundTable) =>
    table.items.filter((item) => known.some((box) => holdsMiddleOf(box, item))).length >= table.items.length * 0.7;
  const plain = inFileOrder(items, tables);
  if (!isWhole) notes.add(NO_LAYOUT);
  return isWhole && tables.every(isKnown) && !hasJoinedNumbers(laidOut, plain) ? laidOut : plain;
}
