// biome-ignore-all lint/suspicious/noArrayIndexKey: the rows of a diff never move

import { ArrowRight } from "lucide-react";
import { useMemo, useState } from "react";
import { cn } from "@/components/ui/cn";
import { Dialog } from "@/components/ui/dialog";
import { Select } from "@/components/ui/input";
import { ErrorState, LoadingState, Notice } from "@/components/ui/states";
import { useFetched } from "@/components/viewers/parts/use-fetched";
import { apiUrl } from "@/lib/client/api";
import { formatCount } from "@/lib/client/format";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { type DiffRow, diffRows } from "./diff-rows";

const MAX_CHARACTERS = 2_000_000;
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

function Changes({ before, after }: { before: string; after: string }) {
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

const useText = (id?: string) =>
  useFetched<{ text: string; nextOffset: number | null }>(
    id && apiUrl("/api/artifacts/{id}/views/text", { id, limit: MAX_CHARACTERS }),
  );

type Props = { shownId: string; versions: ArtifactMetadata[]; onClose(): void };

/** Starts with what the shown version changed; for the first one, with what the next changed. */
export default function DiffDialog({ shownId, versions, onClose }: Props) {
  const newer = Math.min(
    versions.findIndex(({ id }) => id === shownId),
    versions.length - 2,
  );
  const [fromId, setFromId] = useState(versions[newer + 1]?.id);
  const [toId, setToId] = useState(versions[newer]?.id);
  const [before, after] = [useText(fromId), useText(toId)];
  const options = versions.map(({ id, version }) => (
    <option key={id} value={id}>
      Version {version}
    </option>
  ));

  function body() {
    const error = before.error ?? after.error;
    if (error) return <ErrorState error={error} />;
    if (!before.value || !after.value || before.isLoading || after.isLoading) return <LoadingState />;
    if (before.value.nextOffset || after.value.nextOffset) {
      return <Notice>Texts of more than {formatCount(MAX_CHARACTERS, "character")} cannot be compared here.</Notice>;
    }
    return <Changes before={before.value.text} after={after.value.text} />;
  }

  return (
    <Dialog title="Changes" onClose={onClose} className="max-w-4xl">
      <div className="mb-4 flex items-center gap-2">
        <Select aria-label="From" value={fromId} onChange={(event) => setFromId(event.target.value)}>
          {options}
        </Select>
        <ArrowRight className="text-muted" />
        <Select aria-label="To" value={toId} onChange={(event) => setToId(event.target.value)}>
          {options}
        </Select>
      </div>
      {body()}
    </Dialog>
  );
}
