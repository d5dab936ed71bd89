import type { OfficeContentNode as Node } from "officeparser";
import type { Block } from "@/lib/contract/document-blocks";
import { crossesColumns, inPageOrder, isKnownTable, judgeColumns, type Placed, placeNodes } from "./check-layout";
import { type Found, findTablesByPosition } from "./find-tables";
import { itemsOf, NUMBER } from "./group-rows";
import { inFileOrder } from "./in-file-order";
import { mendTables } from "./mend-tables";
import type { TextItem } from "./survey-page";

const UNCLEAR_COLUMNS =
  "Some words in columns are given as a table, but may be lists or prose that are read down each column. Look at the page itself.";

/** A page as the parser laid it out, and the way to turn its nodes into blocks. */
export type Layout = { nodes: Node[]; read(nodes: Node[]): Block[]; takeFootnotes(): Block[] };

type Page = { items: TextItem[]; turns: number; found: Found[]; notes: Set<string> };

const notesIn = (node: Node): Node[] => [...(node.notes ?? []), ...(node.children ?? []).flatMap(notesIn)];

/** Adds the tables that a file draws in no useful order, in place of the scraps of them that were found. */
function withScatteredTables(placed: Placed[], { items, found }: Page): Found[] {
  const tables = [
    ...placed.filter(({ node }) => node.type === "table"),
    ...found.filter(({ block }) => block.type === "table"),
  ];
  const inTables = new Set(tables.flatMap((table) => table.items));
  const scattered = findTablesByPosition(items).filter(({ block, cells }) => {
    const missed = cells.filter((cell) => !itemsOf([cell]).some((item) => inTables.has(item)));
    const isOfNumbers = cells.filter(({ text }) => NUMBER.test(text)).length > cells.length / 2;
    const isWide = block.type === "table" && block.rows.filter((row) => row.length > 2).length > 2;
    return missed.length > Math.max(5, cells.length / (isOfNumbers ? 10 : 2)) && (isOfNumbers || isWide);
  });
  const taken = new Set(scattered.flatMap((table) => table.items));
  return [...scattered, ...found.filter((one) => !one.items.some((item) => taken.has(item)))];
}

/** The parser's nodes that must be read anew, in groups, with the tables and clauses that it missed in each. */
function findMisread(placed: Placed[], { turns, found, notes }: Page) {
  const holderOf = new Map(placed.flatMap((one) => one.items.map((item) => [item, one])));
  const groups = new Map<Placed, { holders: Placed[]; missed: Found[] }>();
  function add(own: Placed[], missed: Found[]) {
    const joined = [...new Set(own.flatMap((one) => groups.get(one) ?? []))];
    const group = {
      holders: [...new Set([...own, ...joined.flatMap(({ holders }) => holders)])],
      missed: [...missed, ...joined.flatMap((other) => other.missed)],
    };
    for (const one of group.holders) groups.set(one, group);
  }
  for (const one of found) {
    const holders = [...new Set(one.items.flatMap((item) => holderOf.get(item) ?? []))];
    const [number, text] = one.cells.map(({ lines }) => holderOf.get(lines[0]?.items[0] as TextItem));
    const isKnown =
      one.block.type === "table"
        ? isKnownTable(one, holders, turns)
        : !number || number === text || holders.some(({ node }) => node.type === "table");
    if (!isKnown) add(holders, [one]);
  }
  for (const one of placed.filter((other) => !groups.has(other))) {
    const verdict = judgeColumns(one, turns);
    if (verdict === "unclear") notes.add(UNCLEAR_COLUMNS);
    const isStale = one.node.type !== "table" && one.items.some(({ isMended }) => isMended);
    if (verdict === "prose" || isStale || crossesColumns(one)) add([one], []);
  }
  return groups;
}

/** The parser's layout, with the parts that it misread taken from the order of drawing. */
export function mendLayout({ nodes, read, takeFootnotes }: Layout, page: Page): Block[] {
  const { items, turns, notes } = page;
  const order = new Map(items.map((item, at) => [item, at]));
  const orderOf = (item: TextItem) => order.get(item) ?? 0;
  const placed = inPageOrder(placeNodes(mendTables(nodes, items, turns, notes), items, turns), orderOf);
  const groups = findMisread(placed, { ...page, found: withScatteredTables(placed, page) });
  const done = new Set<unknown>();
  const blocks = placed.flatMap((one) => {
    const group = groups.get(one);
    if (!group) return read([one.node]);
    read(notesIn(one.node));
    if (done.has(group)) return [];
    done.add(group);
    const own = new Set([...group.holders, ...group.missed].flatMap((part) => part.items));
    return inFileOrder(
      [...own].sort((a, b) => orderOf(a) - orderOf(b)),
      group.missed,
    );
  });
  return [...blocks, ...takeFootnotes()].filter(({ type }) => type !== "figure");
}
