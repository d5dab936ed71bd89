import { Pin } from "lucide-react";
import type { ComponentProps } from "react";
import { describeExpiry, expiresSoon } from "@/components/artifacts/describe-artifact";
import { MarkedText } from "@/components/markdown/marked-text";
import { Checkbox } from "@/components/ui/checkbox";
import { cn } from "@/components/ui/cn";
import { showPlace } from "@/lib/client/cited-place";
import { formatRelative } from "@/lib/client/format";
import { useNow } from "@/lib/client/preloaded";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { BIN_DAYS } from "@/lib/contract/limits";
import type { Selection } from "./use-selection";

/** Without `onOpen`, as in the bin, a click selects. */
export type FileListProps = { files: ArtifactMetadata[]; selection: Selection; onOpen?(id: string): void };
type FileProps = Omit<FileListProps, "files"> & { file: ArtifactMetadata };

export function FileCheckbox({ file, selection, className }: FileProps & { className?: string }) {
  return (
    <Checkbox
      aria-label={`Select ${file.fileName}`}
      className={className}
      checked={selection.has(file.id)}
      onChange={({ nativeEvent }) => selection.toggle(file.id, (nativeEvent as MouseEvent).shiftKey)}
    />
  );
}

export function FileButton({ file, selection, onOpen, ...props }: FileProps & ComponentProps<"button">) {
  return (
    <button
      type="button"
      title={file.fileName}
      onClick={(event) => {
        const selects = event.shiftKey || event.ctrlKey || event.metaKey;
        if (!onOpen || selects) return selection.toggle(file.id, event.shiftKey);
        showPlace(file.passage && { artifactId: file.id, ...file.passage });
        onOpen(file.id);
      }}
      {...props}
    />
  );
}

/** Where a search found its words. */
export function FilePassage({ file: { passage }, className }: { file: ArtifactMetadata; className?: string }) {
  if (!passage) return null;
  return (
    <span dir="auto" className={cn("wrap-anywhere text-muted text-xs", className)}>
      {passage.page && <span className="font-medium text-ink">{`p. ${passage.page} `}</span>}
      <MarkedText passage={passage} lead={30} />
    </span>
  );
}

/** When the file will go. */
export function FileFate({ file }: { file: ArtifactMetadata }) {
  const now = useNow();
  if (file.deletedAt) {
    const goneAt = new Date(Date.parse(file.deletedAt) + BIN_DAYS * 86_400_000);
    return <span className="whitespace-nowrap text-muted">Gone {formatRelative(goneAt, now)}</span>;
  }
  const tone = file.pinned ? "text-accent" : expiresSoon(file, now) ? "text-warning" : "text-muted";
  return (
    <span className={cn("flex items-center gap-1 whitespace-nowrap", tone)}>
      {file.pinned && <Pin className="size-3 fill-current" />}
      {describeExpiry(file, now)}
    </span>
  );
}
