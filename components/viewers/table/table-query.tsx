import { Play } from "lucide-react";
import { type FormEvent, type KeyboardEvent, useState } from "react";
import { Button } from "@/components/ui/button";
import { Select, Textarea } from "@/components/ui/input";
import { LoadingState, Notice } from "@/components/ui/states";
import { errorMessage } from "@/lib/client/api";
import { MAX_SQL_CHARACTERS, type QueryResult, type Sheet } from "@/lib/contract/table";
import { useFetched } from "../parts/use-fetched";
import { type Grouping, groupKeys, groupSql, measures } from "./group-sql";
import { describeRows, ResultTable } from "./result-table";

type Props = { sheet: Sheet; isFiltered: boolean; queryUrl(sql: string): string };

function firstGrouping(sheet: Sheet): Grouping {
  const keys = groupKeys(sheet);
  const repeating = sheet.statistics.find(({ distinct, count }) => distinct && distinct < count);
  const by = (keys.find(({ label }) => label === repeating?.name) ?? keys[0])?.sql ?? "1";
  return { by, measure: "sum", of: sheet.fields.findLast(({ type }) => type === "number")?.name ?? "" };
}

/** Groups the rows from two lists, which write the SQL below them. That can then be changed to anything. */
export function TableQuery({ sheet, isFiltered, queryUrl }: Props) {
  const [grouping, setGrouping] = useState(() => firstGrouping(sheet));
  const [draft, setDraft] = useState(() => groupSql(grouping));
  const [sql, setSql] = useState(draft);
  const { value, error, isLoading } = useFetched<QueryResult>(queryUrl(sql));
  const numbers = sheet.fields.filter(({ type }) => type === "number").slice(0, 200);

  function regroup(changes: Partial<Grouping>) {
    const next = { ...grouping, ...changes };
    setGrouping(next);
    setDraft(groupSql(next));
    setSql(groupSql(next));
  }
  function run(event: FormEvent | KeyboardEvent) {
    event.preventDefault();
    if (draft.trim()) setSql(draft);
  }
  const select = (label: string, part: keyof Grouping, options: string[][]) => (
    <Select
      aria-label={label}
      className="h-7 max-w-44 text-xs"
      value={grouping[part]}
      onChange={({ target }) => regroup({ [part]: target.value })}
    >
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </Select>
  );
  const ownNotes = value?.notes.filter((note) => !sheet.notes.includes(note)) ?? [];
  const scope = isFiltered ? "The table data has the rows that match." : "The sheet is the table data.";

  return (
    <section aria-label="Group and query" className="flex h-[60%] min-h-72 shrink-0 flex-col border-t">
      <form onSubmit={run} className="flex flex-col gap-2 border-b p-3">
        <div className="flex flex-wrap items-center gap-2 text-muted text-xs">
          Group by
          {select(
            "Group by",
            "by",
            groupKeys(sheet).map(({ sql, label }) => [sql, label]),
          )}
          {numbers.length > 0 && (
            <span className="flex items-center gap-2">
              {select("Measure", "measure", Object.entries(measures))}
              of
              {select(
                "Measured column",
                "of",
                numbers.map(({ name }) => [name, name]),
              )}
            </span>
          )}
        </div>
        <div className="flex items-end gap-2">
          <Textarea
            aria-label="SQL"
            spellCheck={false}
            maxLength={MAX_SQL_CHARACTERS}
            value={draft}
            onChange={({ target }) => setDraft(target.value)}
            onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run(event)}
            className="field-sizing-content max-h-24 min-h-0 min-w-0 flex-1 resize-none font-mono text-xs"
          />
          <Button type="submit" size="sm" busy={isLoading} title="Run (Ctrl+Enter)">
            {!isLoading && <Play />}
            Run
          </Button>
        </div>
      </form>
      {error ? (
        <Notice tone="danger" className="m-3 overflow-y-auto whitespace-pre-wrap text-xs">
          {errorMessage(error)}
        </Notice>
      ) : value ? (
        <>
          <ResultTable result={value} className="min-h-0 flex-1" />
          <p role="status" className="border-t px-3 py-1.5 text-muted text-xs">
            {[`${describeRows(value)}.`, scope, ...ownNotes].join(" ")}
          </p>
        </>
      ) : (
        <LoadingState />
      )}
    </section>
  );
}
