// The parser lays a page out by its tags, its rules and its gaps. These checks hold that against the order of drawing.

import type { OfficeContentNode as Node } from "officeparser";
import type { Found } from "./find-tables";
import { itemsOf, NUMBER, runsOn, type Stack } from "./group-rows";
import { type Box, holdsMiddleOf, type TextItem } from "./survey-page";
import { turnUpright } from "./text-lines";

/** One of the parser's nodes, upright, with the page's items that it holds in the order of drawing. */
export type Placed = { node: Node; box?: Box; items: TextItem[] };

const lettersOf = (text = "") => text.replace(/[^\p{L}\p{N}]/gu, "");

/** Where boxes overlap, an item belongs to one that has its words: that of the item before, or the smallest. */
export function placeNodes(nodes: Node[], items: TextItem[], turns: number): Placed[] {
  const placed = nodes.map(
    (node): Placed => ({ node, box: node.bounds && turnUpright(node.bounds, turns), items: [] }),
  );
  const areaOf = ({ box }: Placed) => (box ? box.width * box.height : 0);
  const bySize = placed.toSorted((a, b) => areaOf(a) - areaOf(b));
  const letters = new Map(nodes.map((node) => [node, lettersOf(node.text)]));
  let last: Placed | undefined;
  for (const item of items) {
    const around = bySize.filter(({ box }) => box && holdsMiddleOf(box, item));
    const own = around.filter(({ node }) => around.length > 1 && letters.get(node)?.includes(lettersOf(item.text)));
    last = own.find((one) => one === last) ?? own[0] ?? around[0];
    last?.items.push(item);
  }
  return placed;
}

function cellsOf({ node, items }: Placed, turns: number) {
  const cells = (node.children ?? []).flatMap((row) => row.children ?? []).filter(({ text }) => text?.trim());
  return placeNodes(cells, items, turns).filter((cell) => cell.items.length > 0);
}

/** Whether the parser has the table too, and has run together none of its numbers and few of its other cells. */
export function isKnownTable({ cells, items }: Found, holders: Placed[], turns: number) {
  const tables = holders.filter(({ node }) => node.type === "table");
  const inTables = new Set(tables.flatMap((table) => table.items));
  if (items.filter((item) => inTables.has(item)).length < 0.85 * items.length) return false;
  const stackOf = new Map(cells.flatMap((cell) => itemsOf([cell]).map((item) => [item, cell])));
  const joined = tables
    .flatMap((table) => cellsOf(table, turns))
    .map((cell) => [...new Set(cell.items.flatMap((item) => stackOf.get(item) ?? []))]);
  const isLevel = (a: Stack, b: Stack) => a !== b && a.top < b.bottom && b.top < a.bottom;
  const ofNumbers = joined.filter((stacks) => stacks.filter(({ text }) => NUMBER.test(text)).length > 1).flat();
  const ofNeighbours = joined.filter((stacks) => stacks.some((a) => stacks.some((b) => isLevel(a, b)))).flat();
  return ofNumbers.length <= cells.length / 10 && ofNeighbours.length <= cells.length / 4;
}

/** A table of words is prose if it was drawn column by column and its sentences run on. With one sign alone, it may be. */
export function judgeColumns(table: Placed, turns: number): "table" | "prose" | "unclear" {
  const isOfWords = table.items.filter(({ text }) => NUMBER.test(text)).length < table.items.length / 3;
  const cells = table.node.type === "table" && isOfWords ? cellsOf(table, turns) : [];
  const texts = cells.map(({ node }) => ({ text: node.text ?? "" }));
  if (cells.length < 6 || texts.filter(({ text }) => NUMBER.test(text)).length > cells.length / 5) return "table";
  const cellOf = new Map(cells.flatMap((cell) => cell.items.map((item) => [item, cell])));
  const drawn = [...new Set(table.items.flatMap((item) => cellOf.get(item)?.box ?? []))];
  const isUnder = (box: Box, above?: Box) =>
    above && box.y > above.y && box.x < above.x + above.width && above.x < box.x + box.width;
  if (drawn.filter((box, at) => isUnder(box, drawn[at - 1])).length < 0.6 * drawn.length) {
    const columns = Map.groupBy(cells, ({ node }) => node.type === "cell" && node.metadata?.col);
    const isProse = (column: Placed[]) => runsOn(column.map(({ node }) => ({ text: node.text ?? "" })));
    return [...columns.values()].every(isProse) ? "unclear" : "table";
  }
  return runsOn(texts) ? "prose" : "unclear";
}

/** The parser sorts a tagged paragraph's lines from the top, also when it runs on into the next column. */
export const crossesColumns = ({ node, items }: Placed) =>
  node.type !== "table" &&
  items.some((item, at) => {
    const before = items[at - 1];
    const isAside = before && (item.x > before.x + before.width || item.x + item.width < before.x);
    return isAside && before.y - item.y > 3 * before.height && item.text.length > 3;
  });

/**
 * The parser takes lines on the left and lines on the right for two columns, though none stands beside another. One
 * that is both higher and drawn earlier than the one before it goes first.
 */
export function inPageOrder(placed: Placed[], orderOf: (item: TextItem) => number): Placed[] {
  const isLevel = (a: Box, b: Box) => a.y + 1 < b.y + b.height && b.y + 1 < a.y + a.height;
  const alone = new Set(
    placed.filter(
      ({ box }) => box && !placed.some((other) => other.box && other.box !== box && isLevel(box, other.box)),
    ),
  );
  const goesBefore = (a: Placed, b?: Placed) => {
    const [first, second] = [a.items[0], b?.items[0]];
    return (
      b && first && second && alone.has(a) && alone.has(b) && first.y < second.y && orderOf(first) < orderOf(second)
    );
  };
  const ordered: Placed[] = [];
  for (const one of placed) ordered.splice(ordered.findLastIndex((other) => !goesBefore(one, other)) + 1, 0, one);
  return ordered;
}
