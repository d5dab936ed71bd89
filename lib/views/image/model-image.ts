import { readFile } from "node:fs/promises";
import type { Artifact } from "@/lib/artifacts/artifact";
import { localPathOf } from "@/lib/artifacts/open-artifact";
import type { ImageFile } from "@/lib/formats/media/fit-image";
import type { Services } from "@/lib/platform/services";

/** Vision models scale larger pictures down, and some local ones read only these two formats. */
const FOR_MODELS = { formats: ["jpeg", "png"], maxBytes: 3_000_000, maxEdge: 1568 };

/** A picture as vision models take it. One that is fit already keeps its bytes. */
export async function fitForModels({ workers }: Services, file: ImageFile, signal: AbortSignal) {
  const { contentType, converted } = await workers.run("fitImage", { ...file, rules: FOR_MODELS }, { signal });
  return { contentType, bytes: converted?.bytes ?? ("path" in file ? await readFile(file.path) : file.bytes) };
}

export async function modelImageOf(services: Services, artifact: Artifact, signal: AbortSignal) {
  return fitForModels(services, { path: await localPathOf(services, artifact) }, signal);
}
