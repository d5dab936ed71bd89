import { ChevronDown, ChevronUp, X } from "lucide-react";
import { type KeyboardEvent, useEffect, useState } from "react";
import { SearchInput } from "@/components/ui/input";
import { Toolbar, ToolbarButton } from "../parts/toolbar";
import type { Reader } from "./create-reader";
import { FindState } from "./pdfjs-components";
import { useReaderEvent } from "./use-reader";

type Matches = { current: number; total: number };

export function FindBar({ reader, onClose }: { reader: Reader; onClose(): void }) {
  const [query, setQuery] = useState("");
  const [matches, setMatches] = useState<Matches>({ current: 0, total: 0 });
  const [state, setState] = useState<number>(FindState.PENDING);

  useReaderEvent<{ matchesCount: Matches }>(reader, "updatefindmatchescount", (event) =>
    setMatches(event.matchesCount),
  );
  useReaderEvent<{ matchesCount: Matches; state: number }>(reader, "updatefindcontrolstate", (event) => {
    setMatches(event.matchesCount);
    setState(event.state);
  });
  useEffect(() => () => reader.events.dispatch("findbarclose", {}), [reader]);

  const find = (options: { query?: string; type?: "again"; findPrevious?: boolean }) =>
    reader.events.dispatch("find", { query, type: "", highlightAll: true, findPrevious: false, ...options });

  useReaderEvent(reader, "ocradded", () => query && find({ query }));

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Enter") find({ type: "again", findPrevious: event.shiftKey });
    if (event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    onClose();
  }

  const nothingYet = state === FindState.NOT_FOUND ? "No matches" : "Searching…";
  const status = matches.total > 0 ? `${matches.current} of ${matches.total}` : nothingYet;
  return (
    <Toolbar label="Search">
      <SearchInput
        label="Search this PDF"
        className="h-7 w-24 flex-1"
        autoFocus
        value={query}
        onChange={({ target }) => {
          setQuery(target.value);
          find({ query: target.value });
        }}
        onKeyDown={onKeyDown}
      />
      <span role="status" className="px-2 text-muted text-xs tabular-nums">
        {query && status}
      </span>
      <ToolbarButton
        icon={ChevronUp}
        label="Previous match"
        disabled={matches.total === 0}
        onClick={() => find({ type: "again", findPrevious: true })}
      />
      <ToolbarButton
        icon={ChevronDown}
        label="Next match"
        disabled={matches.total === 0}
        onClick={() => find({ type: "again" })}
      />
      <ToolbarButton icon={X} label="Close search" onClick={onClose} />
    </Toolbar>
  );
}
