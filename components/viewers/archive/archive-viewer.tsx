import { ChevronLeft, ChevronRight, File, FileArchive, FileLock, Folder } from "lucide-react";
import { useState } from "react";
import { SearchInput } from "@/components/ui/input";
import { EmptyState, LoadingState } from "@/components/ui/states";
import { formatBytes, formatCount, formatDateTime } from "@/lib/client/format";
import { useDebounced } from "@/lib/client/use-debounced";
import type { ArchiveEntry, ArchiveListing } from "@/lib/formats/archive/list-archive";
import { NotesBanner } from "../parts/notes-banner";
import { PreviewCaption, ScrollRegion } from "../parts/scroll-region";
import { Toolbar, ToolbarButton, ToolbarStatus } from "../parts/toolbar";
import { useView } from "../parts/use-fetched";
import { ViewerLayout } from "../parts/viewer-layout";
import type { ViewerProps } from "../viewer";

const PAGE_ENTRIES = { preview: 6, full: 500 };

export default function ArchiveViewer({ artifact, mode, source, onError }: ViewerProps) {
  const [{ search, offset }, setPlace] = useState({ search: "", offset: 0 });
  const limit = PAGE_ENTRIES[mode];
  const url = useDebounced(source.viewUrl("archive", { search, offset, limit }));
  const listing = useView<ArchiveListing>(url, onError);
  if (!listing) return <LoadingState />;
  if (listing.entryCount === 0) return <EmptyState icon={FileArchive} title="This archive is empty" />;

  const totals = `${formatCount(listing.entryCount, "entry", "entries")} · ${formatBytes(listing.unpackedBytes)} unpacked`;
  if (mode === "preview") {
    return (
      <div className="@container bg-surface">
        <NotesBanner notes={listing.notes} />
        <Entries entries={listing.entries} />
        <PreviewCaption>{totals}</PreviewCaption>
      </div>
    );
  }

  const { nextOffset } = listing;
  const toolbar = (
    <Toolbar label="Archive tools">
      <SearchInput
        label="Filter by name"
        className="h-7 w-44"
        value={search}
        onChange={(event) => setPlace({ search: event.target.value, offset: 0 })}
      />
      <ToolbarStatus>{totals}</ToolbarStatus>
      {(offset > 0 || nextOffset !== null) && (
        <>
          <ToolbarButton
            icon={ChevronLeft}
            label="Previous entries"
            disabled={offset === 0}
            onClick={() => setPlace({ search, offset: offset - limit })}
          />
          <span className="text-muted text-xs tabular-nums">Page {offset / limit + 1}</span>
          <ToolbarButton
            icon={ChevronRight}
            label="Next entries"
            disabled={nextOffset === null}
            onClick={() => setPlace({ search, offset: nextOffset ?? offset })}
          />
        </>
      )}
    </Toolbar>
  );
  return (
    <ViewerLayout
      toolbar={
        <>
          {toolbar}
          <NotesBanner notes={listing.notes} />
        </>
      }
    >
      <ScrollRegion key={offset} label={`Entries of ${artifact.fileName}`}>
        {listing.entries.length > 0 ? (
          <Entries entries={listing.entries} />
        ) : (
          <EmptyState icon={FileArchive} title="No name matches" />
        )}
      </ScrollRegion>
    </ViewerLayout>
  );
}

function Entries({ entries }: { entries: ArchiveEntry[] }) {
  return (
    <table className="data-table text-[0.8125rem] [&_:is(td,th)]:px-3.5 [&_:is(td,th)]:py-1.5">
      <thead>
        <tr>
          <th className="w-full">Name</th>
          <th className="text-right">Size</th>
          <th className="@lg:table-cell hidden">Modified</th>
        </tr>
      </thead>
      <tbody>
        {entries.map(({ name, isFolder, encrypted, sizeBytes, modifiedAt }, index) => {
          const Icon = isFolder ? Folder : encrypted ? FileLock : File;
          const folder = /^.*\/(?=.)/s.exec(name)?.[0] ?? "";
          return (
            <tr key={index}>
              <td>
                <span className="wrap-anywhere flex gap-2">
                  <Icon className="mt-0.5 text-muted" />
                  <span>
                    <span className="text-muted">{folder}</span>
                    {name.slice(folder.length)}
                    {encrypted && <span className="sr-only"> (encrypted)</span>}
                  </span>
                </span>
              </td>
              <td className="whitespace-nowrap text-right text-muted tabular-nums">
                {!isFolder && formatBytes(sizeBytes)}
              </td>
              <td className="@lg:table-cell hidden whitespace-nowrap text-muted tabular-nums">
                {formatDateTime(modifiedAt)}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
