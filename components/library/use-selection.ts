import { useRef, useState } from "react";
import type { ArtifactMetadata } from "@/lib/contract/artifact";

export type Selection = ReturnType<typeof useSelection>;

/** Only files on screen count as chosen, so that an action never reaches one that a filter hides. */
export function useSelection(files: ArtifactMetadata[]) {
  const [ids, setIds] = useState<ReadonlySet<string>>(new Set());
  const lastId = useRef<string>(undefined);
  const chosen = files.filter((file) => ids.has(file.id));

  /** With `asRange`, everything from the last one toggled follows. */
  function toggle(id: string, asRange = false) {
    const all = files.map((file) => file.id);
    const here = all.indexOf(id);
    const last = asRange ? all.indexOf(lastId.current ?? id) : -1;
    const range = last < 0 ? [id] : all.slice(Math.min(here, last), Math.max(here, last) + 1);
    lastId.current = id;
    setIds(new Set(ids.has(id) ? [...ids].filter((other) => !range.includes(other)) : [...ids, ...range]));
  }

  return {
    chosen,
    isAll: chosen.length === files.length,
    has: (id: string) => ids.has(id),
    toggle,
    set: (next: string[]) => setIds(new Set(next)),
    selectAll: () => setIds(new Set(files.map((file) => file.id))),
  };
}
