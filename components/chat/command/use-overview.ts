import useSWRImmutable from "swr/immutable";
import { api } from "@/lib/client/api";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { hasFormat } from "@/lib/contract/format-of";
import type { Overview } from "./file-choices";

/** A file's sheets, columns, variables and the like. With `asTable`, JSON and text are read as rows. */
export function useOverview(file: ArtifactMetadata | undefined, asTable: boolean) {
  const readAs = asTable && file && hasFormat(file, "json", "text") ? "table" : undefined;
  const json = { artifactId: file?.id, readAs };
  return useSWRImmutable(
    file ? ["overview", json] : null,
    async () => (await api("POST /api/tools/{name}", { params: { name: "inspect_artifact" }, json })) as Overview,
    { shouldRetryOnError: false },
  );
}
