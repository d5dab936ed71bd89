import type { Artifact } from "@/lib/artifacts/artifact";
import { localPathOf } from "@/lib/artifacts/open-artifact";
import { ensureRendition, localPathOfRendition, type RenditionRecipe } from "@/lib/artifacts/renditions";
import { formatOf } from "@/lib/contract/format-of";
import { AppError } from "@/lib/errors";
import type { MeshFile } from "@/lib/formats/mesh/open-mesh";
import type { Services } from "@/lib/platform/services";

export async function meshFileOf(services: Services, artifact: Artifact): Promise<MeshFile> {
  return { path: await localPathOf(services, artifact), fileName: artifact.fileName };
}

/** What can be seen of a mesh from outside, with the values of its first picture, as a packet. */
export const meshSurface = ({ workers }: Services, { fileName }: Artifact): RenditionRecipe<unknown> => ({
  name: "mesh-surface-3",
  // The extensions choose the reader, and say which piece of a split result this is.
  options: fileName.toLowerCase().split(".").slice(1),
  make: ({ sourcePath, outputPath, onProgress }) =>
    workers.run("writeMeshSurface", { path: sourcePath, fileName, outputPath }, { onProgress }),
});

export async function openMeshSurface(services: Services, artifact: Artifact): Promise<string> {
  return localPathOfRendition(services, await ensureRendition(services, artifact, meshSurface(services, artifact)));
}

/** The run that another is compared with. */
export function otherRunOf(services: Services, artifact: Artifact): Promise<MeshFile> {
  if (formatOf(artifact)?.view === "mesh") return meshFileOf(services, artifact);
  throw new AppError("invalid_request", `"${artifact.fileName}" is not a mesh, so a mesh cannot be compared with it.`);
}
