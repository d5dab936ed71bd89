import { AppError } from "@/lib/errors";
import { layOutTable } from "../document/page-layout";
import type { TableBlock, TextRun } from "../document/tree";
import type { Box } from "./slide-layout";
import { fillPages, heightOf, toTextRuns } from "./slide-text";

const SIZES = [18, 16, 14, 12, 10, 8];
export const CELL_MARGIN = 6;

export type PlannedTable = {
  rows: TextRun[][][];
  heights: number[];
  widths: number[];
  size: number;
  alignments: TableBlock["alignments"];
};

/** The parts of a table that each fit the box, with the header on every one. */
export function planTable(table: TableBlock, box: Box): PlannedTable[] {
  // A slide's type is larger than a page's, so the columns are shared out as on a narrower page.
  const widths = layOutTable(table, box.w * 0.6).widths.map((width) => width / 0.6);
  const cells = table.rows.map((row, index) =>
    row.map((runs) => toTextRuns(runs).map((run) => ({ ...run, bold: run.bold || index === 0 }))),
  );
  const measure = (size: number) =>
    cells.map((row) => ({
      row,
      height:
        CELL_MARGIN +
        Math.max(...row.map((runs, column) => heightOf([{ runs }], size, (widths[column] ?? 0) - 2 * CELL_MARGIN))),
    }));
  const total = (size: number) => measure(size).reduce((sum, { height }) => sum + height, 0);
  const eachRowFits = (size: number) => measure(size).every(({ height }) => height <= box.h / 2);
  const readable = SIZES.filter((size) => size <= Math.max(8, 150 / widths.length));
  const size =
    readable.find((one) => one >= 14 && total(one) <= box.h) ?? readable.find((one) => one <= 14 && eachRowFits(one));
  if (!size)
    throw new AppError(
      "limit_exceeded",
      "A row of a table is too tall for a slide. Shorten its cells, or write it as text.",
    );
  const [header, ...body] = measure(size);
  const pages = body.length > 0 ? fillPages(body, ({ height }) => height, box.h - (header?.height ?? 0)) : [[]];
  return pages.map((page) => {
    const shown = header ? [header, ...page] : page;
    return {
      rows: shown.map(({ row }) => row),
      heights: shown.map(({ height }) => height),
      widths,
      size,
      alignments: table.alignments,
    };
  });
}
