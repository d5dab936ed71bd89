import { ChartColumn, Save } from "lucide-react";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { describeRows, ResultTable } from "@/components/viewers/table/result-table";
import { formatCount } from "@/lib/client/format";
import { useAction } from "@/lib/client/use-action";
import { chartLimits } from "@/lib/contract/limits";
import { isNumberType, type QueryResult } from "@/lib/contract/table";
import { useChat } from "../chat-context";
import type { ToolCardProps } from "../extensions";

/** A query with its first rows. Saving and charting run it again on the server, so they get every row. */
export default function QueryCard({ call }: ToolCardProps) {
  const { canWrite, replying, send } = useChat();
  const { sql, sources } = call.input ?? {};
  const result = call.output as QueryResult & { artifacts?: unknown[] };
  const run = useAction((text: string, name: string, input: object) =>
    send({ text, tool: { name, input: { sql, sources, ...input } } }),
  );
  const isSaved = Boolean(result.artifacts?.length);
  const canChart = result.rowCount > 1 && result.columns.slice(1).some(({ type }) => isNumberType(type));
  const isBusy = replying || run.busy;
  return (
    <section aria-label="Query" className="card overflow-hidden">
      <div className="flex items-start gap-2 bg-sunken py-1 pr-1 pl-3.5">
        <pre
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
          tabIndex={0}
          className="wrap-anywhere max-h-28 min-w-0 flex-1 overflow-y-auto whitespace-pre-wrap py-1.5 text-muted text-xs"
        >
          {String(sql)}
        </pre>
        <CopyButton label="Copy the SQL" text={String(sql)} />
      </div>
      {!isSaved && <ResultTable result={result} className="max-h-80 border-t" />}
      <div className="flex min-h-9 flex-wrap items-center gap-1 border-t py-1 pr-1 pl-3.5 text-muted text-xs">
        <span className="mr-auto">
          {isSaved ? `${formatCount(result.rowCount, "row")} saved` : describeRows(result)}
        </span>
        {canWrite && canChart && (
          <Button
            size="sm"
            variant="ghost"
            disabled={isBusy}
            onClick={() =>
              run.run("Chart this result", "generate_chart", {
                type: result.rowCount > 200 ? "line" : "bar",
                ...chooseColumns(result),
              })
            }
          >
            <ChartColumn />
            Chart
          </Button>
        )}
        {canWrite &&
          !isSaved &&
          ["xlsx", "csv"].map((format) => (
            <Button
              key={format}
              size="sm"
              variant="ghost"
              disabled={isBusy}
              onClick={() =>
                run.run(`Save this result as ${format.toUpperCase()}`, "query_data", { saveAs: `result.${format}` })
              }
            >
              <Save />
              Save as {format.toUpperCase()}
            </Button>
          ))}
      </div>
    </section>
  );
}

/** With two keys, as region and month, the one with fewer values parts the series. */
function chooseColumns({ columns, rows }: QueryResult) {
  const keys = columns
    .slice(0, 2)
    .map(({ name, type }, at) => ({ name, type, values: new Set(rows.map((row) => row[at])).size }));
  if (columns.length < 3 || isNumberType(keys[1]?.type ?? "")) return {};
  const [series, x] = keys.sort((a, b) => a.values - b.values);
  const y = columns.findLast(({ type }) => isNumberType(type))?.name;
  return series && x && series.values <= chartLimits.series && x.values < rows.length
    ? { x: x.name, series: series.name, y: [y] }
    : {};
}
