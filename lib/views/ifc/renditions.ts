import type { Artifact } from "@/lib/artifacts/artifact";
import { ensureRendition, localPathOfRendition, type RenditionRecipe } from "@/lib/artifacts/renditions";
import { formatOf } from "@/lib/contract/format-of";
import type { IfcSummary } from "@/lib/contract/ifc";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";

export const ifcShapes = ({ workers }: Services): RenditionRecipe<unknown> => ({
  name: "ifc-shapes-1",
  make: ({ sourcePath, outputPath, onProgress }) =>
    workers.run("convertIfc", { path: sourcePath, outputPath }, { onProgress }),
});

export const ifcIndex = ({ workers }: Services, { reading: { encoding } }: Artifact): RenditionRecipe<IfcSummary> => ({
  name: "ifc-index-1",
  options: encoding,
  make: ({ sourcePath, outputPath, onProgress }) =>
    workers.run("indexIfc", { path: sourcePath, outputPath, encoding }, { onProgress }),
});

export async function openIfcIndex(services: Services, artifact: Artifact) {
  const index = await ensureRendition(services, artifact, ifcIndex(services, artifact));
  return { summary: index.summary, indexPath: await localPathOfRendition(services, index) };
}

/** Measured triangles, for tables and pictures. The viewer's shapes are rounded, and their circles are coarse. */
const ifcSolids = ({ workers }: Services): RenditionRecipe<unknown> => ({
  name: "ifc-solids-2",
  make: ({ sourcePath, outputPath, onProgress }) =>
    workers.run("buildIfcSolids", { path: sourcePath, outputPath }, { onProgress }),
});

export async function openIfcSolids(services: Services, artifact: Artifact): Promise<string> {
  return localPathOfRendition(services, await ensureRendition(services, artifact, ifcSolids(services)));
}

export async function openIfcFiles(services: Services, artifact: Artifact) {
  const [index, solidsPath] = await Promise.all([openIfcIndex(services, artifact), openIfcSolids(services, artifact)]);
  return { ...index, solidsPath };
}

/** The version that another is compared with. */
export function otherVersionOf(services: Services, artifact: Artifact) {
  if (formatOf(artifact)?.view === "ifc") return openIfcFiles(services, artifact);
  throw new AppError(
    "invalid_request",
    `"${artifact.fileName}" is not an IFC model, so one cannot be compared with it.`,
  );
}
