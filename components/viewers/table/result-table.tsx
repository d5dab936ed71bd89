import { cn } from "@/components/ui/cn";
import { formatCount } from "@/lib/client/format";
import { isNumberType, type QueryResult } from "@/lib/contract/table";
import { formatCell } from "./format-cell";

type Props = { result: Pick<QueryResult, "columns" | "rows">; className?: string };

/** A query's rows under a header that stays in view. */
export function ResultTable({ result: { columns, rows }, className }: Props) {
  const alignOf = (at: number) => isNumberType(columns[at]?.type ?? "") && "text-right";
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <section aria-label="Query result" tabIndex={0} className={cn("overflow-auto -outline-offset-2", className)}>
      <table className="data-table text-[0.8125rem] tabular-nums">
        <thead className="sticky top-0 bg-sunken">
          <tr>
            {columns.map(({ name, type }, at) => (
              <th key={name} title={type} className={cn("whitespace-nowrap px-3.5 py-1.5", alignOf(at))}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {row.map((cell, at) => (
                <td key={at} title={String(cell ?? "")} className={cn("max-w-72 truncate px-3.5 py-1.5", alignOf(at))}>
                  {formatCell(cell)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length === 0 && <p className="p-4 text-center text-[0.8125rem] text-muted">The query gives no rows.</p>}
    </section>
  );
}

export function describeRows({ rows, rowCount }: Pick<QueryResult, "rows" | "rowCount">): string {
  return (rows.length < rowCount ? `First ${rows.length.toLocaleString("en")} of ` : "") + formatCount(rowCount, "row");
}
