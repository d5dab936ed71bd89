import { useId, useState } from "react";
import { toast } from "sonner";
import { ArtifactIcon } from "@/components/artifacts/artifact-icon";
import { describeArtifact } from "@/components/artifacts/describe-artifact";
import { Button } from "@/components/ui/button";
import { SearchInput } from "@/components/ui/input";
import { apiUrl, errorMessage } from "@/lib/client/api";
import { newestVersions } from "@/lib/client/artifacts";
import { useApi } from "@/lib/client/use-api";
import { useDebounced } from "@/lib/client/use-debounced";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import type { FieldForm } from "@/lib/contract/tool-form";
import { Missing } from "./fieldset";
import { hasFormatIn } from "./form-fields";
import { MAX_LISTED_FILES, useFormFiles } from "./form-files";
import { PickerUpload } from "./picker-upload";

type Props = Pick<FieldForm, "accepts"> & {
  multiple: boolean;
  required: boolean;
  ids: string[];
  onChange(ids: string[], added: ArtifactMetadata[]): void;
};

/** Offers the attachments and the conversation's files that fit. A search looks through the whole library, earlier versions too. */
export function ArtifactPicker({ multiple, required, accepts, ids, onChange }: Props) {
  const known = useFormFiles();
  const name = useId();
  const [search, setSearch] = useState("");
  const q = useDebounced(search.trim());
  const found = useApi(q ? apiUrl("/api/artifacts", { limit: MAX_LISTED_FILES, q }) : null, { keepPreviousData: true });
  const fits = (file: ArtifactMetadata) => ids.includes(file.id) || hasFormatIn(accepts, file);
  const offered = new Set([...known.attached, ...newestVersions(known.listed)].map(({ id }) => id));
  const nearby = known.listed.filter(({ id }) => offered.has(id) || ids.includes(id));
  const artifacts = (q ? (found.data?.artifacts ?? []) : nearby).filter(fits);
  const error = q ? found.error : known.error;
  const isLoaded = q ? Boolean(found.data) : known.isLoaded;
  const none = q ? "No file that fits matches." : "No file here fits. Search your library, or upload one.";

  function choose(files: ArtifactMetadata[]) {
    const unfit = files.find((file) => !fits(file));
    if (unfit) toast.error(`"${unfit.fileName}" is not a kind of file that fits here.`);
    const added = files.filter((file) => fits(file) && !ids.includes(file.id));
    known.remember(added);
    if (added.length > 0) onChange([...(multiple ? ids : []), ...added.map(({ id }) => id)], added);
  }

  return (
    <div className="relative rounded-xl border">
      <div className="flex flex-wrap items-center gap-1 border-b p-1.5">
        <SearchInput
          label="Search your library"
          className="h-8 min-w-36 flex-1"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
          onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        />
        <PickerUpload multiple={multiple} onStored={choose} />
        {multiple && artifacts.length > 1 && (
          <Button variant="ghost" size="sm" onClick={() => choose(artifacts)}>
            Select all
          </Button>
        )}
        {ids.length > 0 && (multiple || !required) && (
          <Button variant="ghost" size="sm" onClick={() => onChange([], [])}>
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
              checked={ids.includes(artifact.id)}
              onChange={(event) =>
                event.target.checked
                  ? choose([artifact])
                  : onChange(
                      ids.filter((id) => id !== artifact.id),
                      [],
                    )
              }
              className="size-4 shrink-0 accent-accent"
            />
            <ArtifactIcon artifact={artifact} className="size-7" />
            <span className="min-w-0 flex-1 truncate">{artifact.fileName}</span>
            <span className="shrink-0 text-muted text-xs">{describeArtifact(artifact)}</span>
          </label>
        ))}
        {artifacts.length === 0 && (
          <p className="p-3 text-center text-muted text-xs">
            {error ? errorMessage(error) : isLoaded ? none : "Loading…"}
          </p>
        )}
      </div>
      {required && ids.length === 0 && <Missing message="Choose a file." />}
    </div>
  );
}
