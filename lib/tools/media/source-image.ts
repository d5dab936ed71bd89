import { openAsBlob } from "node:fs";
import type { Artifact } from "@/lib/artifacts/artifact";
import { localPathOf } from "@/lib/artifacts/open-artifact";
import { AppError, isAppError } from "@/lib/errors";
import type { ImageRules } from "@/lib/formats/media/fit-image";
import type { ToolContext } from "../define-tool";

const MAX_SOURCE_BYTES = 100 * 2 ** 20;

/** An image artifact as a file that a provider takes: as it is, or else converted and scaled down. */
export async function sourceImage({ services, signal }: ToolContext, artifact: Artifact, rules: ImageRules) {
  if (artifact.sizeBytes > MAX_SOURCE_BYTES) {
    const limit = `${MAX_SOURCE_BYTES / 2 ** 20} MiB`;
    throw new AppError("limit_exceeded", `"${artifact.fileName}" is over the limit of ${limit} for a source image.`);
  }
  const path = await localPathOf(services, artifact);
  const { contentType, converted } = await services.workers
    .run("fitImage", { path, rules }, { signal })
    .catch((error) => {
      if (!isAppError(error, "unreadable_file")) throw error;
      throw new AppError(error.code, `"${artifact.fileName}": ${error.message}`, { cause: error });
    });
  const content = converted ? Buffer.from(converted.bytes) : await openAsBlob(path);
  return new File([content], contentType.replace("/", "."), { type: contentType });
}
