import type { Artifact } from "@/lib/artifacts/artifact";
import { ensureRendition, localPathOfRendition, type RenditionRecipe } from "@/lib/artifacts/renditions";
import type { IfcSummary } from "@/lib/contract/ifc";
import type { Services } from "@/lib/platform/services";

export const ifcShapes = ({ workers }: Services): RenditionRecipe<unknown> => ({
  name: "ifc-shapes-1",
  make: ({ sourcePath, outputPath, onProgress }) =>
    workers.run("convertIfc", { path: sourcePath, outputPath }, { onProgress }),
});

export const ifcIndex = ({ workers }: Services): RenditionRecipe<IfcSummary> => ({
  name: "ifc-index-1",
  make: ({ sourcePath, outputPath, onProgress }) =>
    workers.run("indexIfc", { path: sourcePath, outputPath }, { onProgress }),
});

export async function openIfcIndex(services: Services, artifact: Artifact) {
  const index = await ensureRendition(services, artifact, ifcIndex(services));
  return { summary: index.summary, indexPath: await localPathOfRendition(services, index) };
}
