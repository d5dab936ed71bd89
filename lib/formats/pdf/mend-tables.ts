import type { OfficeContentNode as Node } from "officeparser";
import { type Box, holdsMiddleOf, type Survey, type TextItem } from "./survey-page";

const SPANNING_HEADINGS = "In a table, a heading that spans several columns is given over the middle one.";

type Column = { left: number; right: number; cells: Map<number, Node> };

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

function turnUpright(box: Box, turns: number): Box {
  if (turns === 0) return box;
  return turnUpright({ x: box.y, y: -box.x - box.width, width: box.height, height: box.width }, turns - 1);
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
export function mendTables(nodes: Node[], { items, turns }: Survey, notes: Set<string>): Node[] {
  const upright = items.map((item) => ({ ...item, ...turnUpright(item, turns) }));
  const bands: Box[] = [];
  const mended = nodes.map((node): Node => {
    const columns = node.type === "table" && node.bounds && findColumns(node.children ?? [], turns);
    if (!columns || !node.bounds) return node;
    partCrowdedCells(columns, upright, turns);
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
  const isInHeader = ({ bounds }: Node) =>
    bounds && bands.some((band) => holdsMiddleOf(band, turnUpright(bounds, turns)));
  return mended.flatMap((node) => {
    if (node.type === "table" || !node.children?.some(isInHeader)) return [node];
    const children = node.children.filter((child) => !isInHeader(child));
    return children.length > 0 ? [{ ...node, children }] : [];
  });
}
