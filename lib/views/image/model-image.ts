import { readFile } from "node:fs/promises";
import type { Artifact } from "@/lib/artifacts/artifact";
import { localPathOf } from "@/lib/artifacts/open-artifact";
import type { ImageFile } from "@/lib/formats/media/fit-image";
import { withScratchFile } from "@/lib/platform/scratch";
import type { Services } from "@/lib/platform/services";

/**
 * Vision models scale larger pictures down and ignore EXIF, and some local ones read only these two formats. Ten
 * pictures of this size stay under the providers' limits on a request.
 */
const FOR_MODELS = { formats: ["jpeg", "png"], maxBytes: 1_200_000, maxEdge: 1568, upright: true };

/** A picture as vision models take it. One that is fit already keeps its bytes. */
export async function fitForModels({ workers }: Services, file: ImageFile, signal: AbortSignal) {
  const { contentType, converted } = await workers.run("fitImage", { ...file, rules: FOR_MODELS }, { signal });
  return { contentType, bytes: converted?.bytes ?? ("path" in file ? await readFile(file.path) : file.bytes) };
}

/** `page` is one of a TIFF's. */
export async function modelImageOf(services: Services, artifact: Artifact, signal: AbortSignal, page = 1) {
  const path = await localPathOf(services, artifact);
  if (page === 1) return fitForModels(services, { path }, signal);
  return withScratchFile(services, async (outputPath) => {
    await services.workers.run("drawPicture", { path, page, outputPath }, { signal });
    return fitForModels(services, { path: outputPath }, signal);
  });
}
