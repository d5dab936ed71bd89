import { ArrowDown, ArrowUp } from "lucide-react";
import { cn } from "@/components/ui/cn";
import { Input } from "@/components/ui/input";
import type { RowQuery } from "@/lib/contract/table";
import type { GridColumn } from "./grid-geometry";
import { HiddenMark } from "./hidden-mark";

const FILTER_HINTS = { number: "> 0, 1..5", date: "> 2025-01-31", text: "Contains" };

type Props = { column: GridColumn; query: RowQuery; showsFilter: boolean; onQuery(query: RowQuery): void };

/** A click sorts up, then down, then returns to the file's order. */
export function ColumnHeader({ column: { index, field, left, width }, query, showsFilter, onQuery }: Props) {
  const sort = query.sort?.column === index ? query.sort : undefined;
  const next = sort?.descending ? undefined : { column: index, descending: sort !== undefined };
  const Arrow = sort?.descending ? ArrowDown : ArrowUp;
  return (
    <th
      aria-colindex={index + 2}
      aria-sort={sort && (sort.descending ? "descending" : "ascending")}
      className="absolute inset-y-0 border-r p-0"
      style={{ left, width }}
    >
      <button
        type="button"
        title={`Sort by ${field.name}`}
        onClick={() => onQuery({ ...query, sort: next })}
        className={cn(
          "flex h-8 w-full items-center gap-1 px-2.5 font-semibold text-xs -outline-offset-2 hover:bg-hover",
          field.type === "number" && "flex-row-reverse",
        )}
      >
        <span className="truncate">{field.name}</span>
        {field.hidden && <HiddenMark />}
        {sort && <Arrow className="size-3.5 text-accent" />}
      </button>
      {showsFilter && (
        <Input
          aria-label={`Filter ${field.name}`}
          placeholder={FILTER_HINTS[field.type]}
          value={query.filters?.[index] ?? ""}
          onChange={(event) => onQuery({ ...query, filters: { ...query.filters, [index]: event.target.value } })}
          className="mx-1 block h-6.5 w-[calc(100%-0.5rem)] rounded-md px-1.5 font-normal text-xs"
        />
      )}
    </th>
  );
}
