import { formatCell } from "@/components/viewers/table/format-cell";
import { ResultTable } from "@/components/viewers/table/result-table";
import { formatName } from "@/lib/client/format";
import type { Cell } from "@/lib/contract/table";
import type { ToolCardProps } from "../extensions";

type Fields = Record<string, unknown>;

/** These are shown elsewhere, or matter only to a program. The call's row unfolds to all of the result. */
const LEFT_OUT =
  /^(artifactId|artifacts|fileName|contentType|sizeBytes|format|notes|header|choices|offset|\w+Offsets?)$/;
const MAIN = ["rows", "text", "matches"];
const LONG_TEXT = 80;

const isCell = (value: unknown): value is Cell => value === null || typeof value !== "object";
const isEmpty = (value: unknown) =>
  value === "" || value === null || (!isCell(value) && Object.keys(value as object).length === 0);

/** Anything deeper than a table's cell, in one line. */
function inLine(value: unknown): string {
  if (isCell(value)) return typeof value === "boolean" ? (value ? "yes" : "no") : formatCell(value);
  if (Array.isArray(value)) return value.map(itemInLine).join(", ");
  return Object.entries(value as Fields)
    .map(([name, part]) => `${name}: ${inLine(part)}`)
    .join(", ");
}

/** `{ name: "amount", type: "DOUBLE" }` in a list reads "amount (DOUBLE)". */
function itemInLine(item: unknown): string {
  if (isCell(item)) return inLine(item);
  const [first, ...rest] = Object.values(item as object).map(inLine);
  return Array.isArray(item) || rest.length === 0 ? `(${inLine(item)})` : `${first} (${rest.join(", ")})`;
}

function Table({ items, header }: { items: object[]; header?: string[] }) {
  const names = [...new Set(items.flatMap(Object.keys))];
  const rows = items.map((item) => names.map((name) => (item as Fields)[name] ?? null));
  const columns = names.map((name, at) => ({
    name: header?.[at] ?? formatName(name),
    type: rows.every((row) => row[at] === null || typeof row[at] === "number") ? "DOUBLE" : "VARCHAR",
  }));
  return (
    <ResultTable
      result={{ columns, rows: rows.map((row) => row.map(inLine)) }}
      className="rounded-lg border [&_td]:whitespace-normal"
    />
  );
}

function Entry({ name, value, header }: { name: string; value: unknown; header?: string[] }) {
  const isTable = Array.isArray(value) && value.every((item) => !isCell(item) && (header || !Array.isArray(item)));
  const isWide = isTable || (typeof value === "string" && value.length > LONG_TEXT);
  return (
    <div className={isWide ? "grid grid-cols-1 gap-1" : "grid grid-cols-[8rem_minmax(0,1fr)] gap-3"}>
      <dt className="text-muted first-letter:uppercase">{formatName(name)}</dt>
      <dd dir="auto" className="wrap-anywhere whitespace-pre-wrap">
        {isTable ? <Table items={value} header={header} /> : inLine(value)}
      </dd>
    </div>
  );
}

/** A command's result that is data: its facts, tables and text, for a person to read. */
export default function ResultCard({ call: { input, output = {} } }: ToolCardProps) {
  const entries = Object.entries(output).filter(([name, value]) => !LEFT_OUT.test(name) && !isEmpty(value));
  const first = ([name]: [string, unknown]) => Number(MAIN.includes(name));
  return (
    <div className="card overflow-hidden text-[0.8125rem]">
      {typeof output.fileName === "string" && (
        <p className="truncate border-b bg-sunken px-3.5 py-2 font-medium">{output.fileName}</p>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <section aria-label="Result" tabIndex={0} className="max-h-[28rem] overflow-y-auto p-3.5 -outline-offset-2">
        {Boolean(input?.search) && isEmpty(output.matches ?? 0) && <p className="mb-2.5">Nothing was found.</p>}
        <dl className="grid grid-cols-1 gap-2.5">
          {entries
            .toSorted((a, b) => first(b) - first(a))
            .map(([name, value]) => (
              <Entry
                key={name}
                name={name}
                value={value}
                header={name === "rows" ? (output.header as string[]) : undefined}
              />
            ))}
        </dl>
      </section>
      {typeof output.nextOffset === "number" && (
        <p className="border-t px-3.5 py-2 text-muted text-xs">There is more. Open the file to see all of it.</p>
      )}
    </div>
  );
}
