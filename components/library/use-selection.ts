import { useRef, useState } from "react";
import { getJson } from "@/lib/client/api";
import type { ArtifactPage } from "@/lib/client/artifacts";
import type { ApiUrl } from "@/lib/client/endpoints";
import { useAction } from "@/lib/client/use-action";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { MAX_BULK_FILES } from "@/lib/contract/limits";

export type Selection = ReturnType<typeof useSelection>;

type Listing = { url: ApiUrl<ArtifactPage>; hasMore: boolean };

async function fetchAll(url: string) {
  const files: ArtifactMetadata[] = [];
  const address = new URL(url, location.origin);
  address.searchParams.set("limit", String(MAX_BULK_FILES));
  for (;;) {
    const { artifacts, nextCursor } = await getJson(address.href as ApiUrl<ArtifactPage>);
    files.push(...artifacts);
    if (!nextCursor) return files;
    address.searchParams.set("cursor", nextCursor);
  }
}

/**
 * Only files of the present listing count as chosen, so that an action never reaches one that a filter hides.
 * "Select all" takes the pages that are not on screen too.
 */
export function useSelection(files: ArtifactMetadata[], { url, hasMore }: Listing) {
  const [whole, setWhole] = useState<{ url: string; files: ArtifactMetadata[] }>();
  const isWhole = whole?.url === url;
  const shownIds = new Set(files.map((file) => file.id));
  const known = isWhole && hasMore ? [...files, ...whole.files.filter((file) => !shownIds.has(file.id))] : files;
  const [ids, setIds] = useState<ReadonlySet<string>>(new Set());
  const lastId = useRef<string>(undefined);
  const chosen = known.filter((file) => ids.has(file.id));

  /** With `asRange`, everything from the last one toggled follows. */
  function toggle(id: string, asRange = false) {
    const all = files.map((file) => file.id);
    const here = all.indexOf(id);
    const last = asRange ? all.indexOf(lastId.current ?? id) : -1;
    const range = last < 0 ? [id] : all.slice(Math.min(here, last), Math.max(here, last) + 1);
    lastId.current = id;
    setIds(new Set(ids.has(id) ? [...ids].filter((other) => !range.includes(other)) : [...ids, ...range]));
  }

  async function loadWhole() {
    const all = await fetchAll(url);
    setWhole({ url, files: all });
    return all;
  }

  const selectAll = useAction(async () => {
    const all = hasMore ? await loadWhole() : files;
    setIds(new Set(all.map((file) => file.id)));
  });

  return {
    chosen,
    isAll: chosen.length === known.length && (isWhole || !hasMore),
    has: (id: string) => ids.has(id),
    toggle,
    set: (next: string[]) => setIds(new Set(next)),
    selectAll: selectAll.run,
    isSelectingAll: selectAll.busy,
    /** Call it after a change, for the chosen files that are not on screen. */
    reload: async () => void (isWhole && (await loadWhole())),
  };
}
