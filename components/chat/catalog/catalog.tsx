import { Files, PanelRightClose } from "lucide-react";
import { useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { SearchInput } from "@/components/ui/input";
import { EmptyState, ErrorState, Skeleton } from "@/components/ui/states";
import { apiUrl } from "@/lib/client/api";
import { newestVersions } from "@/lib/client/artifacts";
import { CATALOG_PAGE_SIZE } from "@/lib/client/page-sizes";
import { usePagedApi } from "@/lib/client/use-api";
import { useDebounced } from "@/lib/client/use-debounced";
import { CatalogRow, type CatalogRowProps } from "./catalog-row";

const filters = {
  All: {},
  Uploaded: { origin: "uploaded" },
  Generated: { origin: "generated" },
  Pinned: { pinned: true },
};
type FilterName = keyof typeof filters;

type Props = Omit<CatalogRowProps, "artifact"> & { onHide(): void };

/** The files of one conversation, newest first. */
export function Catalog({ onHide, ...row }: Props) {
  const [search, setSearch] = useState("");
  const [filter, setFilter] = useState<FilterName>("All");
  const q = useDebounced(search.trim());
  const list = usePagedApi(
    apiUrl("/api/artifacts", { conversationId: row.conversationId, limit: CATALOG_PAGE_SIZE, q, ...filters[filter] }),
  );
  const artifacts = list.pages && newestVersions(list.pages.flatMap((page) => page.artifacts));
  const [everHadFiles, setEverHadFiles] = useState(false);
  if (artifacts?.length && !everHadFiles) setEverHadFiles(true);

  return (
    <div className="flex h-full flex-col bg-canvas">
      <div className="flex h-14 shrink-0 items-center gap-2 pr-2 pl-4">
        <h2 className="font-medium">Files</h2>
        {Boolean(artifacts?.length) && (
          <span className="text-muted text-xs">
            {artifacts?.length}
            {list.hasMore && "+"}
          </span>
        )}
        <IconButton label="Hide files" className="ml-auto" onClick={onHide}>
          <PanelRightClose />
        </IconButton>
      </div>
      {everHadFiles && (
        <div className="grid gap-2 px-3 pb-2">
          <SearchInput label="Filter files" value={search} onChange={(event) => setSearch(event.target.value)} />
          <div className="flex gap-0.5">
            {(Object.keys(filters) as FilterName[]).map((name) => (
              <Button
                key={name}
                variant="ghost"
                size="sm"
                className="px-2"
                aria-pressed={name === filter}
                onClick={() => setFilter(name)}
              >
                {name}
              </Button>
            ))}
          </div>
        </div>
      )}
      <div className="relative min-h-0 flex-1 overflow-y-auto px-2 pb-3">
        {!artifacts &&
          (list.error ? <ErrorState error={list.error} onRetry={list.reload} /> : <Skeleton className="m-2 h-10" />)}
        {artifacts?.length === 0 &&
          (q || filter !== "All" ? (
            <p className="p-4 text-center text-[0.8125rem] text-muted">No file matches.</p>
          ) : (
            <EmptyState icon={Files} title="No files yet" className="pb-24">
              What you attach and what is made in this conversation is gathered here.
            </EmptyState>
          ))}
        <ul className="grid grid-cols-1 gap-px">
          {artifacts?.map((artifact) => (
            <CatalogRow key={artifact.id} artifact={artifact} {...row} />
          ))}
        </ul>
        {list.hasMore && (
          <Button variant="ghost" size="sm" className="mt-2 w-full" busy={list.loadingMore} onClick={list.loadMore}>
            Show more
          </Button>
        )}
      </div>
    </div>
  );
}
