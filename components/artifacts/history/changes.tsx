// biome-ignore-all lint/suspicious/noArrayIndexKey: the rows of a diff never move

import { useMemo } from "react";
import { cn } from "@/components/ui/cn";
import { Notice } from "@/components/ui/states";
import { formatCount } from "@/lib/client/format";
import { type DiffRow, diffRows } from "./diff-rows";

const MAX_ROWS = 5000;

const looks = {
  same: { sign: "", row: "", mark: "" },
  added: { sign: "+", row: "bg-success-soft", mark: "bg-success/25" },
  removed: { sign: "−", row: "bg-danger-soft", mark: "bg-danger/25" },
};

function Row({ row }: { row: DiffRow }) {
  if (row.kind === "gap") return <div className="bg-sunken py-0.5 pl-7 text-muted">⋯</div>;
  const look = looks[row.kind];
  return (
    <div data-change={row.kind} className={cn("grid grid-cols-[2.5rem_2.5rem_1.5rem_1fr]", look.row)}>
      <span className="select-none text-right text-muted">{row.oldLine}</span>
      <span className="select-none text-right text-muted">{row.newLine}</span>
      <span className="select-none text-center">{look.sign}</span>
      <span className="wrap-anywhere whitespace-pre-wrap pr-3">
        {row.spans.map(({ text, marked }, index) => (
          <span key={index} className={cn(marked && ["rounded-xs", look.mark])}>
            {text}
          </span>
        ))}
      </span>
    </div>
  );
}

export function Changes({ before, after }: { before: string; after: string }) {
  const rows = useMemo(() => diffRows(before, after), [before, after]);
  if (!rows) return <Notice>These versions differ too much to compare here. Download both to compare them.</Notice>;
  if (rows.length === 0) return <Notice>The text of these versions is the same.</Notice>;
  const count = (kind: string) => rows.filter((row) => row.kind === kind).length;
  return (
    <>
      <p className="mb-2 text-muted text-xs">
        {formatCount(count("added"), "line")} added, {count("removed").toLocaleString("en")} removed
        {rows.length > MAX_ROWS && `. The first ${formatCount(MAX_ROWS, "line")} are shown`}
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <section aria-label="Changes" tabIndex={0} className="card max-h-[60dvh] overflow-y-auto font-mono text-xs/5">
        {rows.slice(0, MAX_ROWS).map((row, index) => (
          <Row key={index} row={row} />
        ))}
      </section>
    </>
  );
}
