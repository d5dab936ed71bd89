import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { api } from "./api";
import { refresh } from "./use-api";

export type ArtifactPage = { artifacts: ArtifactMetadata[]; nextCursor: string | null };
export type ArtifactChanges = Partial<
  Pick<ArtifactMetadata, "pinned" | "expiresAt" | "fileName" | "description" | "tags" | "reading" | "projectId">
>;

/** Each document once. Its earlier versions are in the viewer's menu. */
export const newestVersions = (files: ArtifactMetadata[]) =>
  [...Map.groupBy(files, ({ seriesId }) => seriesId).values()].map((versions) =>
    versions.reduce((newest, file) => (file.version > newest.version ? file : newest)),
  );

/** Loads again every list, panel and message on screen that can show an artifact. */
export async function refreshArtifacts() {
  await Promise.all([
    refresh("/api/artifacts"),
    refresh("/api/conversations/"),
    refresh("/api/me"),
    refresh("/api/library/expiring"),
  ]);
}

export async function updateArtifact(id: string, changes: ArtifactChanges) {
  await api("PATCH /api/artifacts/{id}", { params: { id }, json: changes });
  await refreshArtifacts();
}

/** Deletes an upload that was never sent. One that was pinned, shared or used in the meantime stays. */
export async function discardUpload(id: string) {
  await api("DELETE /api/artifacts/{id}", { params: { id, ifUnused: true } }).catch((error) => {
    if (error.code !== "conflict") throw error;
  });
  await refreshArtifacts();
}
