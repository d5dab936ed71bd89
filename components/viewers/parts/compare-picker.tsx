import { GitCompareArrows } from "lucide-react";
import { useDeferredValue, useState } from "react";
import { SearchInput } from "@/components/ui/input";
import { Popover } from "@/components/ui/popover";
import { apiUrl, errorMessage } from "@/lib/client/api";
import { useApi } from "@/lib/client/use-api";
import { useViewerHost } from "@/lib/client/viewer-host";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { formatOf } from "@/lib/contract/format-of";
import { ToolbarButton } from "./toolbar";

type Props = { artifact: ArtifactMetadata; isComparing: boolean; onChange(otherId: string | undefined): void };

function Candidates({ artifact, onChange }: Omit<Props, "isComparing">) {
  const [query, setQuery] = useState("");
  const q = useDeferredValue(query.trim());
  const versions = useApi(apiUrl("/api/artifacts/{id}/versions", { id: artifact.id }));
  const library = useApi(apiUrl("/api/artifacts", { kind: artifact.kind, q: q || undefined }));
  const all = [...(q ? [] : (versions.data?.versions ?? [])), ...(library.data?.artifacts ?? [])];
  const candidates = [...new Map(all.map((file) => [file.id, file])).values()].filter(
    (file) => file.id !== artifact.id && formatOf(file)?.view === formatOf(artifact)?.view,
  );
  return (
    <>
      <SearchInput
        label="Search files"
        className="mb-1.5 h-8"
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      <ul className="max-h-64 overflow-y-auto">
        {candidates.map(({ id, fileName, version, createdAt }) => (
          <li key={id}>
            <button
              type="button"
              className="w-full rounded-lg px-2 py-1.5 text-left -outline-offset-2 hover:bg-hover"
              onClick={() => onChange(id)}
            >
              <span className="block truncate text-sm">{fileName}</span>
              <span className="block text-muted text-xs">
                Version {version} ·{" "}
                {new Date(createdAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}
              </span>
            </button>
          </li>
        ))}
      </ul>
      {candidates.length === 0 && (
        <p role="status" className="px-2 py-1.5 text-muted text-sm">
          {library.error
            ? errorMessage(library.error)
            : !library.data
              ? "Looking…"
              : q
                ? "Nothing matches."
                : "Upload another run or version to compare with."}
        </p>
      )}
    </>
  );
}

/** Chooses the file to compare with, among this one's versions and the library. A share link opens only one file. */
export function ComparePicker({ artifact, isComparing, onChange }: Props) {
  const [isOpen, setOpen] = useState(false);
  if (useViewerHost().isPublic) return null;
  if (isComparing)
    return <ToolbarButton icon={GitCompareArrows} label="Compare" aria-pressed onClick={() => onChange(undefined)} />;
  return (
    <Popover
      label="Compare with"
      align="start"
      className="p-2"
      open={isOpen}
      onOpenChange={setOpen}
      trigger={<ToolbarButton icon={GitCompareArrows} label="Compare" />}
    >
      <Candidates
        artifact={artifact}
        onChange={(id) => {
          setOpen(false);
          onChange(id);
        }}
      />
    </Popover>
  );
}
