import { useId, useState } from "react";
import { ArtifactIcon } from "@/components/artifacts/artifact-icon";
import { describeArtifact } from "@/components/artifacts/describe-artifact";
import { Button } from "@/components/ui/button";
import { SearchInput } from "@/components/ui/input";
import { apiUrl, errorMessage } from "@/lib/client/api";
import { useApi } from "@/lib/client/use-api";
import { useDebounced } from "@/lib/client/use-debounced";
import { useChat } from "../chat-context";
import { useDraft } from "../composer/draft";

const MAX_LISTED = 200;

type Props = { multiple: boolean; required: boolean; ids: string[]; onChange(ids: string[]): void };

/** Offers the composer's attachments and the conversation's files. A search looks through the whole library. */
export function ArtifactPicker({ multiple, required, ids, onChange }: Props) {
  const { conversationId, draft } = useChat();
  const { attachments } = useDraft(draft);
  const name = useId();
  const [search, setSearch] = useState("");
  const q = useDebounced(search.trim());
  const { data, error } = useApi(apiUrl("/api/artifacts", { limit: MAX_LISTED, ...(q ? { q } : { conversationId }) }), {
    keepPreviousData: true,
  });
  const attached = q ? [] : attachments.flatMap(({ artifact }) => artifact ?? []);
  const artifacts = [...new Map([...attached, ...(data?.artifacts ?? [])].map((one) => [one.id, one])).values()];

  function toggle(id: string, chosen: boolean) {
    const others = multiple ? ids.filter((other) => other !== id) : [];
    onChange(chosen ? [...others, id] : others);
  }

  return (
    <div className="rounded-xl border">
      <div className="flex items-center gap-1 border-b p-1.5">
        <SearchInput
          label="Search your library"
          className="h-8 flex-1"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
          onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        />
        {multiple && (
          <Button
            variant="ghost"
            size="sm"
            onClick={() => onChange([...new Set([...ids, ...artifacts.map(({ id }) => id)])])}
          >
            Select all
          </Button>
        )}
        {ids.length > 0 && (
          <Button variant="ghost" size="sm" onClick={() => onChange([])}>
            Clear ({ids.length})
          </Button>
        )}
      </div>
      <div className="max-h-44 overflow-y-auto p-1">
        {artifacts.map((artifact) => (
          <label
            key={artifact.id}
            className="flex cursor-pointer items-center gap-2.5 rounded-lg px-2 py-1 hover:bg-hover"
          >
            <input
              type={multiple ? "checkbox" : "radio"}
              name={name}
              required={required && ids.length === 0}
              checked={ids.includes(artifact.id)}
              onChange={(event) => toggle(artifact.id, event.target.checked)}
              className="size-4 shrink-0 accent-accent"
            />
            <ArtifactIcon artifact={artifact} className="size-7" />
            <span className="min-w-0 flex-1 truncate">{artifact.fileName}</span>
            <span className="shrink-0 text-muted text-xs">{describeArtifact(artifact)}</span>
          </label>
        ))}
        {artifacts.length === 0 && (
          <p className="p-3 text-center text-muted text-xs">
            {error ? errorMessage(error) : !data ? "Loading…" : q ? "No file matches." : "There are no files here yet."}
          </p>
        )}
      </div>
    </div>
  );
}
