import type { OfficeContentNode as Node } from "officeparser";
import { toMarkdown } from "../office/to-markdown";
import { type Box, holdsMiddleOf, type TextItem } from "./survey-page";
import { groupInLines, isOnOneLine, runsOfLine, turnUpright } from "./text-lines";

const SPANNING_HEADINGS = "In a table, a heading that spans several columns is given over the middle one.";

type Column = { left: number; right: number; cells: Map<number, Node> };

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

/** The parser may take a raised number in a cell for a paragraph of its own, and put it first. It also lacks what we mended. */
function withLinesWhole(cell: Node, items: TextItem[], mended: TextItem[], turns: number): Node {
  const [first, second] = (cell.children ?? []).flatMap(({ type, bounds }) =>
    type === "paragraph" && bounds ? [turnUpright(bounds, turns)] : [],
  );
  const box = cell.bounds && turnUpright(cell.bounds, turns);
  const isSplit = first && second && isOnOneLine(first, second);
  if (!box || !(isSplit || mended.some((item) => holdsMiddleOf(box, item)))) return cell;
  const lines = groupInLines(items.filter((item) => holdsMiddleOf(box, item)));
  const text = toMarkdown(lines.map((line) => ({ type: "paragraph", runs: runsOfLine(line) })));
  return { ...cell, text, children: [] };
}

/** The parser starts a new column where a short number stands right of the long ones' left edge. Those are joined. */
function findColumns(rows: Node[], turns: number): Column[] | undefined {
  const parsed: Column[] = [];
  for (const [row, { children = [] }] of rows.entries()) {
    for (const cell of children) {
      if (cell.type !== "cell" || !cell.metadata || (cell.metadata.colSpan ?? 1) * (cell.metadata.rowSpan ?? 1) > 1)
        return;
      if (!cell.text?.trim()) continue;
      if (!cell.bounds) return;
      const { x, width } = turnUpright(cell.bounds, turns);
      const { left = x, right = x + width, cells = new Map() } = parsed[cell.metadata.col] ?? {};
      parsed[cell.metadata.col] = {
        left: Math.min(left, x),
        right: Math.max(right, x + width),
        cells: cells.set(row, cell),
      };
    }
  }
  const columns: Column[] = [];
  for (const column of parsed.filter(Boolean)) {
    const last = columns.at(-1);
    const overlaps = last && column.left < last.right && last.left < column.right;
    if (!overlaps || [...column.cells.keys()].some((row) => last.cells.has(row))) columns.push(column);
    else
      Object.assign(last, {
        right: Math.max(last.right, column.right),
        cells: new Map([...last.cells, ...column.cells]),
      });
  }
  return columns.map(({ cells }) => {
    const boxes = [...cells.values()].flatMap(({ bounds }) => (bounds ? [turnUpright(bounds, turns)] : []));
    return { cells, left: median(boxes.map(({ x }) => x)), right: median(boxes.map(({ x, width }) => x + width)) };
  });
}

function nearestColumn({ x, width }: Box, columns: Column[]) {
  const distances = columns.map(({ left, right }) => Math.max(left - x - width / 2, x + width / 2 - right, 0));
  return distances.indexOf(Math.min(...distances));
}

/** The parser takes two numbers that nearly touch for one cell, and leaves the next cell empty. */
function partCrowdedCells(columns: Column[], items: TextItem[], turns: number) {
  for (const [at, { cells }] of columns.entries()) {
    const next = columns[at + 1];
    for (const [row, { bounds, text = "" }] of cells) {
      const box = bounds && turnUpright(bounds, turns);
      if (!box || !next || next.cells.has(row) || box.x + box.width <= next.left || /\p{L}/u.test(text)) continue;
      const inside = items.filter((item) => holdsMiddleOf(box, item));
      const { own, over } = Object.groupBy(inside, (item) => (nearestColumn(item, columns) > at ? "over" : "own"));
      if (!own || !over) continue;
      cells.set(row, { type: "cell", text: own.map((item) => item.text).join(" ") });
      next.cells.set(row, { type: "cell", text: over.map((item) => item.text).join(" ") });
    }
  }
}

/** The parser may leave some of a row outside its table. This puts it in, and gives the places that it came from. */
function takeStrays(table: Node, columns: Column[], items: TextItem[], turns: number): Box[] {
  const boxesOf = (nodes: Node[] = []) => nodes.flatMap(({ bounds }) => (bounds ? [turnUpright(bounds, turns)] : []));
  const taken = boxesOf(table.children?.flatMap((row) => row.children ?? []));
  const strays = items.filter((item) => !taken.some((box) => holdsMiddleOf(box, item)));
  return (table.children ?? []).flatMap((row, at) => {
    const [line] = boxesOf([row]);
    const own = line ? strays.filter((item) => holdsMiddleOf(line, item)).sort((a, b) => a.x - b.x) : [];
    const byColumn = new Map(own.map((item) => [columns[nearestColumn(item, columns)], item]));
    const [first, last] = [own[0], own.at(-1)];
    if (!line || !first || !last || byColumn.size < own.length) return [];
    if ([...byColumn.keys()].some((column) => column?.cells.has(at))) return [];
    for (const [column, { text }] of byColumn) column?.cells.set(at, { type: "cell", text });
    return [{ ...line, x: first.x, width: last.x + last.width - first.x }];
  });
}

/** The items of the line just above `top`, each in the nearest column, unless two would share one. */
function lineAbove(top: number, items: TextItem[], columns: Column[]) {
  const above = items.filter(({ y, height }) => y + height <= top + height / 2 && y > top - 3 * height);
  const lowest = above.reduce((y, item) => Math.max(y, item.y), -Infinity);
  const line = above.filter(({ y, height }) => y > lowest - height / 2);
  const byColumn = new Map(line.map((item) => [nearestColumn(item, columns), item]));
  return {
    top: line.reduce((y, item) => Math.min(y, item.y), top),
    byColumn: byColumn.size === line.length ? byColumn : undefined,
  };
}

/** The parser leaves out a header whose words are not aligned as the numbers under them are. */
function findHeader(table: Box, columns: Column[], items: TextItem[]) {
  const numbers = columns.filter(({ cells }) => /^[^\p{L}]+$/u.test(cells.get(0)?.text ?? "")).length;
  const names = lineAbove(table.y, items, columns);
  if (numbers * 2 < columns.length || (names.byColumn?.size ?? 0) < Math.max(3, columns.length * 0.75)) return;
  const groups = lineAbove(names.top, items, columns);
  const lines = (groups.byColumn?.size ?? 0) > 1 ? [groups, names] : [names];
  const top = lines[0]?.top ?? table.y;
  return { lines: lines.map(({ byColumn }) => byColumn), band: { x: -1e6, width: 2e6, y: top, height: table.y - top } };
}

/** A page's nodes, with each value of its tables in the column that a person sees it in, under its heading. */
export function mendTables(nodes: Node[], upright: TextItem[], turns: number, notes: Set<string>): Node[] {
  const bands: Box[] = [];
  const mendedItems = upright.filter(({ isMended }) => isMended);
  const mended = nodes.map((node): Node => {
    for (const row of node.type === "table" ? (node.children ?? []) : []) {
      row.children = row.children?.map((cell) => withLinesWhole(cell, upright, mendedItems, turns));
    }
    const columns = node.type === "table" && node.bounds && findColumns(node.children ?? [], turns);
    if (!columns || !node.bounds) return node;
    partCrowdedCells(columns, upright, turns);
    bands.push(...takeStrays(node, columns, upright, turns));
    const header = findHeader(turnUpright(node.bounds, turns), columns, upright);
    if (header) bands.push(header.band);
    if (header?.lines.length === 2) notes.add(SPANNING_HEADINGS);
    const rowOf = (cellAt: (column: Column, at: number) => Partial<Node> | undefined): Node => ({
      type: "row",
      children: columns.map((column, col) => ({ ...cellAt(column, col), type: "cell", metadata: { row: 0, col } })),
    });
    const head = (header?.lines ?? []).map((line) => rowOf((_, at) => ({ text: line?.get(at)?.text })));
    const body = (node.children ?? []).map((_, row) => rowOf(({ cells }) => cells.get(row)));
    return { ...node, children: [...head, ...body] };
  });
  const isMoved = ({ bounds }: Node) => bounds && bands.some((band) => holdsMiddleOf(band, turnUpright(bounds, turns)));
  return mended.flatMap((node) => {
    if (node.type === "table" || !node.children?.some(isMoved)) return [node];
    const children = node.children.filter((child) => !isMoved(child));
    return children.length > 0 ? [{ ...node, children }] : [];
  });
}
