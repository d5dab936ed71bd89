import type { ColumnStatistics, Sheet } from "@/lib/contract/table";
import { Facts, Panel, PanelSection } from "../parts/panel";
import { formatPlotNumber } from "../parts/plot-scale";
import type { ViewerProps } from "../viewer";
import { formatCell } from "./format-cell";
import { range, useRows } from "./use-rows";

const MAX_PREAMBLE_ROWS = 300;
const MAX_DESCRIBED_COLUMNS = 200;

type Props = Pick<ViewerProps, "source" | "onError"> & { sheet: Sheet; sheetIndex: number; isFiltered: boolean };

/** What the grid does not show: the lines above the header, and each column's statistics. */
export function SheetDetails({ source, onError, sheet, sheetIndex, isFiltered }: Props) {
  const top = sheet.headerRow ?? sheet.dataStart;
  const rows = useRows(source, sheetIndex, range(Math.max(0, top - MAX_PREAMBLE_ROWS), top), onError);
  const preamble = [...rows.values()].map((row) => row.texts.filter(Boolean).join(", ")).filter(Boolean);
  return (
    <Panel label="Sheet details">
      <details open={preamble.length <= 5} hidden={preamble.length === 0} className="border-b p-3 text-xs">
        <summary className="font-semibold">Above the header</summary>
        <p className="wrap-anywhere mt-2 whitespace-pre-wrap text-muted">{preamble.join("\n")}</p>
      </details>
      {isFiltered && (
        <p className="border-b p-3 text-muted text-xs">These statistics cover all rows, not only those that match.</p>
      )}
      {sheet.statistics.slice(0, MAX_DESCRIBED_COLUMNS).map((column) => (
        <PanelSection key={column.name} title={column.name}>
          <Facts facts={factsOf(column)} />
        </PanelSection>
      ))}
    </Panel>
  );
}

function factsOf({ range, mostCommon, distinct, ...column }: ColumnStatistics) {
  const count = (value?: number | null) => (value ? value.toLocaleString("en") : undefined);
  const rounded = (value?: number) => (typeof value === "number" ? formatPlotNumber(value) : undefined);
  const [commonest] = mostCommon ?? [];
  return [
    ["Values", column.count.toLocaleString("en")],
    ["Missing", count(column.missing)],
    [`Not a ${column.type}`, count(column.unreadable)],
    ["Lost characters", count(column.damaged)],
    ["Unit", column.unit],
    ["Lowest", range && formatCell(range.min)],
    ["Highest", range && formatCell(range.max)],
    ["Mean", rounded(column.mean)],
    ["Std. deviation", rounded(column.standardDeviation)],
    ["Sum", column.sum === undefined ? undefined : formatCell(column.sum)],
    ["Without hidden rows", column.visibleSum === undefined ? undefined : formatCell(column.visibleSum)],
    ...(column.sumsByUnit ?? []).map(({ unit, sum }) => [`Sum in ${unit || "no unit"}`, formatCell(sum)] as const),
    ["Distinct", count(distinct)],
    ["Most common", commonest && commonest.count > 1 ? `${commonest.value} (${count(commonest.count)})` : undefined],
  ] as const;
}
