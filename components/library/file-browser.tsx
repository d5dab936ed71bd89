import { SearchX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { LoadedPages } from "@/components/ui/loaded";
import { EmptyState } from "@/components/ui/states";
import { apiUrl } from "@/lib/client/api";
import { LIBRARY_PAGE_SIZE } from "@/lib/client/page-sizes";
import { usePagedApi } from "@/lib/client/use-api";
import { useCloseOnBack } from "@/lib/client/use-close-on-back";
import { useDebounced } from "@/lib/client/use-debounced";
import { usePreference } from "@/lib/client/use-preference";
import type { ArtifactFilter } from "@/lib/contract/artifact";
import { BulkBar } from "./bulk-bar";
import { FileFilters, noFilters, queryOf } from "./file-filters";
import { FileGrid } from "./file-grid";
import { FileOverlay } from "./file-overlay";
import { FileTable } from "./file-table";
import { useKeptFilters } from "./use-kept-filters";
import { useSelection } from "./use-selection";

type Props = {
  scope?: Pick<ArtifactFilter, "projectId" | "newestOnly" | "expiresWithinDays" | "order" | "deleted">;
  empty: ReactNode;
};

/** Files to search, filter, open and change in bulk. */
export function FileBrowser({ scope = {}, empty }: Props) {
  const [filters, setFilters] = useKeptFilters();
  const [layout, setLayout] = usePreference("vitrine.libraryLayout");
  const [openId, setOpenId] = useState<string>();
  useCloseOnBack(openId !== undefined, () => setOpenId(undefined));
  const q = useDebounced(filters.q.trim());
  const url = apiUrl("/api/artifacts", { ...queryOf(filters), q, ...scope, limit: LIBRARY_PAGE_SIZE });
  const list = usePagedApi(url);
  const files = list.pages?.flatMap((page) => page.artifacts);
  const selection = useSelection(files ?? [], { url, hasMore: list.hasMore });
  const Layout = layout === "list" ? FileTable : FileGrid;

  const clear = <Button onClick={() => setFilters(noFilters)}>Clear the search</Button>;
  const noMatch = (
    <EmptyState icon={SearchX} title="No file matches" action={clear}>
      The search looks at names, tags, descriptions and the text inside documents.
    </EmptyState>
  );
  return (
    <>
      <FileFilters
        filters={filters}
        onChange={setFilters}
        inProject={Boolean(scope.projectId)}
        isList={layout === "list"}
        onLayout={setLayout}
      />
      <LoadedPages from={list} items={files} empty={q || Object.values(filters).some(Boolean) ? noMatch : empty}>
        {(files) => <Layout files={files} selection={selection} onOpen={scope.deleted ? undefined : setOpenId} />}
      </LoadedPages>
      {selection.chosen.length > 0 && (
        <BulkBar selection={selection} inBin={Boolean(scope.deleted)} isByDocument={Boolean(scope.newestOnly)} />
      )}
      {openId && <FileOverlay id={openId} onChange={setOpenId} />}
    </>
  );
}
