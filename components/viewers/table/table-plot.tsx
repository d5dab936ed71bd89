import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Select } from "@/components/ui/input";
import { Popover } from "@/components/ui/popover";
import { ErrorState, LoadingState } from "@/components/ui/states";
import { formatCount } from "@/lib/client/format";
import { MAX_PLOTTED_COLUMNS, type Sheet, type TableSeries } from "@/lib/contract/table";
import { LinePlot } from "../parts/line-plot";
import { useFetched } from "../parts/use-fetched";

type Props = { sheet: Sheet; plotUrl(axes: { x?: number; y: string }): string };

export function TablePlot({ sheet, plotUrl }: Props) {
  const columns = sheet.fields.map((field, index) => ({ ...field, index })).filter(({ type }) => type !== "text");
  const numeric = columns.filter(({ type }) => type === "number");
  const [x, setX] = useState(columns.length > 1 ? columns[0]?.index : undefined);
  const [y, setY] = useState(() =>
    numeric
      .filter(({ index }) => index !== x)
      .slice(0, 1)
      .map(({ index }) => index),
  );
  const { value, error } = useFetched<{ series: TableSeries[] }>(
    y.length > 0 ? plotUrl({ x, y: y.join(",") }) : undefined,
  );
  const across = columns.find(({ index }) => index === x);
  const names = y.map((index) => sheet.fields[index]?.name);

  return (
    <section aria-label="Plot" className="flex h-[45%] min-h-56 shrink-0 flex-col gap-2 border-t p-3 pb-2">
      <div className="flex items-center gap-2 text-muted text-xs">
        <Popover
          label="Columns to plot"
          align="start"
          className="flex flex-col gap-2"
          trigger={
            <Button size="sm" className="max-w-[45%]" title="Columns to plot">
              <span className="truncate">{y.length === 1 ? names[0] : formatCount(y.length, "column")}</span>
            </Button>
          }
        >
          {numeric.map(({ index, name }) => (
            <Checkbox
              key={index}
              label={name}
              checked={y.includes(index)}
              disabled={!y.includes(index) && y.length === MAX_PLOTTED_COLUMNS}
              onChange={(event) => setY(event.target.checked ? [...y, index] : y.filter((other) => other !== index))}
            />
          ))}
        </Popover>
        against
        <Select
          aria-label="Horizontal axis"
          className="h-7 text-xs"
          value={x ?? ""}
          onChange={({ target }) => setX(target.value ? Number(target.value) : undefined)}
        >
          <option value="">Row number</option>
          {columns.map(({ index, name }) => (
            <option key={index} value={index}>
              {name}
            </option>
          ))}
        </Select>
      </div>
      {y.length === 0 ? (
        <p className="m-auto text-muted">Choose a column to plot.</p>
      ) : error ? (
        <ErrorState error={error} />
      ) : value ? (
        <LinePlot
          label={`${names.join(", ")} against ${across?.name ?? "row number"}`}
          series={value.series}
          xLabel={across?.name ?? "Row number"}
          xIsDate={across?.type === "date"}
          className="min-h-0 flex-1"
        />
      ) : (
        <LoadingState />
      )}
    </section>
  );
}
