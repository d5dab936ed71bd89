"use client";

import { ClockFading, FileX, X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { EmptyState, ErrorState, LoadingState } from "@/components/ui/states";
import { apiUrl } from "@/lib/client/api";
import { useApi } from "@/lib/client/use-api";
import { ArtifactPanel } from "./artifact-panel";

export function useArtifact(id: string | null) {
  return useApi(id ? apiUrl("/api/artifacts/{id}/metadata", { id }) : null);
}

type Props = { id: string; onClose?(): void; leading?: ReactNode };

/** The panel for an id, with its loading, expired and missing states. */
export function ArtifactById({ id, onClose, leading }: Props) {
  const { data: artifact, error, mutate } = useArtifact(id);
  const isGone = error?.status === 404 || error?.status === 410;
  if (artifact && !isGone) return <ArtifactPanel artifact={artifact} onClose={onClose} leading={leading} />;

  return (
    <div className="flex h-full flex-col bg-surface">
      <div className="flex h-14 shrink-0 items-center px-2">
        {leading}
        {onClose && (
          <IconButton label="Close viewer" className="ml-auto" onClick={onClose}>
            <X />
          </IconButton>
        )}
      </div>
      {!error && <LoadingState />}
      {error?.status === 410 && (
        <EmptyState icon={ClockFading} title="This file is gone">
          {error.message}
        </EmptyState>
      )}
      {error?.status === 404 && <FileNotFound />}
      {error && !isGone && <ErrorState error={error} onRetry={mutate} />}
    </div>
  );
}

export function FileNotFound() {
  return (
    <EmptyState icon={FileX} title="File not found">
      It was deleted, or it is not shared with you.
    </EmptyState>
  );
}
