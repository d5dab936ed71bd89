import { type KeyboardEvent, useEffect, useId, useMemo, useState } from "react";
import { cn } from "@/components/ui/cn";
import { CopyButton } from "@/components/ui/copy-button";
import type { RowQuery, Sheet } from "@/lib/contract/table";
import { useElementSize } from "../parts/use-element-size";
import type { ViewerProps } from "../viewer";
import { clamp, layOutColumns, ROW_HEIGHT, rowWindow } from "./grid-geometry";
import { ColumnHeader } from "./grid-header";
import { HiddenMark } from "./hidden-mark";
import type { CitedRow } from "./use-cited-row";
import { range, type ShownRow, useRows } from "./use-rows";

const OVERSCAN = { rows: 8, pixels: 400 };
/** Rows are fetched in aligned runs, so that slow scrolling does not ask for them one by one. */
const FETCHED_RUN = 50;

type Props = Pick<ViewerProps, "source" | "onError"> & {
  sheet: Sheet;
  sheetIndex: number;
  /** The first rows, which set the columns' widths. */
  sample: ShownRow[];
  /** The offsets of the rows to show. Without it: everything under the header. */
  order?: Uint32Array;
  cited?: CitedRow;
  query: RowQuery;
  showsFilters: boolean;
  onQuery(query: RowQuery): void;
};

/** Draws only the cells in view, and fetches only their rows. */
export function Grid(props: Props) {
  const { source, onError, sheet, sheetIndex, sample, order, cited, query, showsFilters, onQuery } = props;
  const id = useId();
  const view = useElementSize();
  const [scroll, setScroll] = useState({ top: 0, left: 0 });
  const [active, setActive] = useState<{ row: number; column: number }>();

  const firstOffset = sheet.headerRow === null ? sheet.dataStart : sheet.headerRow + 1;
  const count = order?.length ?? sheet.rows - firstOffset;
  const offsetOf = (row: number) => order?.[row] ?? firstOffset + row;
  const headerHeight = showsFilters ? 64 : 33;
  const gutter = (sheet.hiddenRows > 0 ? 40 : 24) + 7 * String(sheet.rows).length;
  const columns = useMemo(() => layOutColumns(sheet.fields, sample, gutter), [sheet, sample, gutter]);
  const viewHeight = Math.max(ROW_HEIGHT, view.height - headerHeight);
  const { bodyHeight, first, end, topOf, scrollTopFor } = rowWindow(count, viewHeight, scroll.top);

  const runStart = Math.max(0, Math.floor(first / FETCHED_RUN) - 1) * FETCHED_RUN;
  const runEnd = Math.min(count, (Math.ceil(end / FETCHED_RUN) + 1) * FETCHED_RUN);
  const rows = useRows(source, sheetIndex, range(runStart, runEnd).map(offsetOf), onError);
  const drawnRows = range(Math.max(0, first - OVERSCAN.rows), Math.min(count, end + OVERSCAN.rows));
  const drawnColumns = columns.filter(
    ({ left, width }) =>
      left + width > scroll.left - OVERSCAN.pixels && left < scroll.left + view.width + OVERSCAN.pixels,
  );

  // A new order starts at its top.
  useEffect(() => {
    view.element?.scrollTo({ top: 0 });
    setActive(undefined);
  }, [order]);

  const isMeasured = view.height > 0;
  useEffect(() => {
    if (!cited || !isMeasured) return;
    const row = order?.indexOf(cited.offset) ?? cited.offset - firstOffset;
    const halfView = Math.floor(viewHeight / ROW_HEIGHT / 2);
    view.element?.scrollTo({ top: scrollTopFor(row < first ? Math.max(0, row - halfView) : row + halfView) });
  }, [cited, isMeasured]);

  function onKeyDown(event: KeyboardEvent) {
    const from = active ?? { row: first, column: 0 };
    const move = moveFor(event, Math.max(1, end - first - 2));
    if (!move || event.target !== event.currentTarget || count === 0) return;
    event.preventDefault();
    // The first step only chooses the cell to start from.
    const isStep = move.every((distance) => Math.abs(distance) <= 1);
    const [down, right] = isStep && !active ? [0, 0] : move;
    const row = clamp(from.row + down, 0, count - 1);
    const column = clamp(from.column + right, 0, columns.length - 1);
    const { left = 0, width = 0 } = columns[column] ?? {};
    setActive({ row, column });
    view.element?.scrollTo({
      top: scrollTopFor(row),
      left: clamp(scroll.left, left + width - view.width, left - gutter),
    });
  }

  const activeText = active && String(rows.get(offsetOf(active.row))?.cells[active.column] ?? "");
  const isActiveDrawn =
    active && drawnRows.includes(active.row) && drawnColumns.some(({ index }) => index === active.column);
  const rowNumber =
    "sticky left-0 z-1 block h-full border-r bg-sunken pr-2.5 text-right font-normal text-muted text-xs/7";
  return (
    <div className="absolute inset-0 flex flex-col bg-surface">
      <div
        ref={view.ref}
        className="isolate min-h-0 flex-1 overflow-auto -outline-offset-2 [overflow-anchor:none] has-[table:focus-visible]:outline-2 has-[table:focus-visible]:outline-accent"
        onScroll={({ currentTarget }) => setScroll({ top: currentTarget.scrollTop, left: currentTarget.scrollLeft })}
      >
        <table
          // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: ARIA's grid pattern is built on a table
          role="grid"
          tabIndex={0}
          aria-label={sheet.name}
          data-has-cited={cited && ""}
          aria-rowcount={count + 1}
          aria-colcount={columns.length + 1}
          aria-activedescendant={isActiveDrawn ? id : undefined}
          onKeyDown={onKeyDown}
          className="block min-w-full text-[0.8125rem] tabular-nums outline-none"
          style={{ width: columns.reduce((sum, { width }) => sum + width, gutter) }}
        >
          <thead className="sticky top-0 z-2 block">
            <tr aria-rowindex={1} className="relative block border-b bg-sunken" style={{ height: headerHeight }}>
              <th className={rowNumber} style={{ width: gutter }}>
                <span className="sr-only">Row</span>
              </th>
              {drawnColumns.map((column) => (
                <ColumnHeader
                  key={column.index}
                  column={column}
                  query={query}
                  showsFilter={showsFilters}
                  onQuery={onQuery}
                />
              ))}
            </tr>
          </thead>
          <tbody className="relative block overflow-clip" style={{ height: bodyHeight }}>
            {drawnRows.map((row) => {
              const offset = offsetOf(row);
              const read = rows.get(offset);
              const isTotal = offset >= sheet.dataEnd || sheet.totalRows.includes(offset);
              return (
                <tr
                  key={row}
                  aria-rowindex={row + 2}
                  aria-busy={!read}
                  aria-current={offset === cited?.offset || undefined}
                  className={cn(
                    "absolute inset-x-0 block border-b hover:bg-sunken",
                    isTotal && "bg-sunken font-medium",
                    read?.isHidden && "text-muted italic",
                    offset === cited?.offset && "bg-warning-soft",
                  )}
                  style={{ top: topOf(row), height: ROW_HEIGHT }}
                >
                  <th scope="row" className={rowNumber} style={{ width: gutter }}>
                    {read?.isHidden && <HiddenMark />} {offset + 1}
                  </th>
                  {drawnColumns.map(({ index, field, left, width }) => {
                    const isActive = active?.row === row && active.column === index;
                    return (
                      <td
                        key={index}
                        id={isActive ? id : undefined}
                        aria-colindex={index + 2}
                        onPointerDown={() => setActive({ row, column: index })}
                        className={cn(
                          "absolute inset-y-0 truncate border-r px-2.5 py-0 leading-7",
                          field.type === "number" && "text-right",
                          isActive && "outline-2 outline-accent -outline-offset-2",
                        )}
                        style={{ left, width }}
                      >
                        {read?.texts[index]?.slice(0, 200)}
                      </td>
                    );
                  })}
                </tr>
              );
            })}
          </tbody>
        </table>
        {count === 0 && (
          <p className="sticky left-0 p-8 text-center text-muted">
            {order ? "No row matches." : "There are no rows under the header."}
          </p>
        )}
      </div>
      {active && activeText !== undefined && <CellBar name={sheet.fields[active.column]?.name} text={activeText} />}
    </div>
  );
}

/** The whole of the chosen cell, which the grid may have cut short. */
function CellBar({ name, text }: { name?: string; text: string }) {
  return (
    <div className="flex items-start gap-3 border-t py-1 pr-2 pl-3 text-xs/7">
      <span className="max-w-[30%] truncate text-muted">{name}</span>
      <textarea
        readOnly
        aria-label="Cell value"
        value={text}
        className="field-sizing-content max-h-28 min-w-0 flex-1 resize-none py-1 leading-5"
      />
      <CopyButton label="Copy cell" text={text} />
    </div>
  );
}

function moveFor({ key, ctrlKey, metaKey }: KeyboardEvent, page: number): [down: number, right: number] | undefined {
  const isFar = ctrlKey || metaKey;
  const step = isFar ? Infinity : 1;
  const moves: Record<string, [number, number]> = {
    ArrowUp: [-step, 0],
    ArrowDown: [step, 0],
    ArrowLeft: [0, -step],
    ArrowRight: [0, step],
    PageUp: [-page, 0],
    PageDown: [page, 0],
    Home: [isFar ? -Infinity : 0, -Infinity],
    End: [isFar ? Infinity : 0, Infinity],
  };
  return moves[key];
}
