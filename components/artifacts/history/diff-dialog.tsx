import { ArrowRight } from "lucide-react";
import { useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Select } from "@/components/ui/input";
import { ErrorState, LoadingState, Notice } from "@/components/ui/states";
import { useFetched } from "@/components/viewers/parts/use-fetched";
import { apiUrl } from "@/lib/client/api";
import { formatCount } from "@/lib/client/format";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { Changes } from "./changes";

const MAX_CHARACTERS = 2_000_000;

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
