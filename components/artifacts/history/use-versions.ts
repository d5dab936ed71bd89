import { apiUrl } from "@/lib/client/api";
import { useApi } from "@/lib/client/use-api";
import type { ArtifactMetadata } from "@/lib/contract/artifact";

/** Newest first. Until they are loaded, it is the file alone. */
export function useVersions(artifact: ArtifactMetadata) {
  return useApi(apiUrl("/api/artifacts/{id}/versions", { id: artifact.id })).data?.versions ?? [artifact];
}
