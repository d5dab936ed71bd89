import { hash } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { toActionFile } from "@/lib/actions/action-file";
import type { Artifact } from "@/lib/artifacts/artifact";
import { localPathOf } from "@/lib/artifacts/open-artifact";
import { ensureRendition } from "@/lib/artifacts/renditions";
import { AppError } from "@/lib/errors";
import type { ImageRules } from "@/lib/formats/media/fit-image";
import type { Services } from "@/lib/platform/services";
import type { AttachedFile } from "../channels/channel";
import { channelOf } from "../channels/channels";
import { type FileRules, mediaProblem } from "../channels/file-rules";

export const MAX_SOURCE_IMAGE_BYTES = 200e6;

type FittedFile = Omit<AttachedFile, "index">;
export type FitSummary = { contentType: string; animated: boolean; changes?: string[] };

const megabytes = (bytes: number) => `${Math.ceil(bytes / 1e5) / 10} MB`;

async function fitPicture(services: Services, artifact: Artifact, rules: ImageRules): Promise<FittedFile> {
  const name = `fitted-1-${hash("sha256", JSON.stringify(rules)).slice(0, 16)}`;
  const { summary, blob } = await ensureRendition<FitSummary>(services, artifact, {
    name,
    // What was approved must be what goes out.
    isPermanent: true,
    async make({ sourcePath, outputPath }) {
      const { converted, ...facts } = await services.workers.run("fitImage", { path: sourcePath, rules });
      await writeFile(outputPath, converted?.bytes ?? "");
      return { ...facts, changes: converted?.changes };
    },
  });
  const file = { ...toActionFile(artifact), ...summary };
  if (!summary.changes) return file;
  const extension = summary.contentType === "image/png" ? "png" : "jpg";
  const fileName = `${artifact.fileName.replace(/\.\w{1,5}$/, "")}.${extension}`;
  return { ...file, fileName, rendition: name, sizeBytes: blob.sizeBytes, sha256: blob.sha256 };
}

/** The file as `service` will get it: converted where it must be, or refused with the reason and a way forward. */
export async function fitFile(
  services: Services,
  artifact: Artifact,
  { rules, service }: { rules: FileRules; service: string },
): Promise<FittedFile> {
  const { fileName, contentType, sizeBytes } = artifact;
  const advice = channelOf(service).shareAdvice ?? "A share link in the text works for any file.";
  const refusal = (reason: string, code: "invalid_request" | "limit_exceeded" = "invalid_request") =>
    new AppError(code, `${channelOf(service).guide.label} cannot take "${fileName}". ${reason} ${advice}`);
  if (artifact.body === "none") throw new AppError("invalid_request", `"${fileName}" is a citation with no file.`);
  if (sizeBytes === 0) throw new AppError("invalid_request", `"${fileName}" is empty. Upload or make it again.`);

  const asIs = rules.asIs?.find(({ types }) => types.test(contentType));
  const maxBytes = asIs?.maxBytes ?? MAX_SOURCE_IMAGE_BYTES;
  const image = /^image\/|^application\/octet-stream$/.test(contentType) ? rules.image : undefined;
  if (!asIs && !image) {
    throw refusal(
      [`Its type is ${contentType}, and this tool takes ${rules.takes}.`, rules.otherwise].join(" ").trim(),
    );
  }
  if (sizeBytes > maxBytes) {
    throw refusal(`It is ${megabytes(sizeBytes)}, and may be at most ${megabytes(maxBytes)}.`, "limit_exceeded");
  }
  if (!asIs && image) return fitPicture(services, artifact, image);

  if (asIs?.media) {
    // The service has the last word on a container that cannot be read here.
    const facts = await services.workers.run("probeMedia", { path: await localPathOf(services, artifact) });
    const problem = facts && mediaProblem(facts, asIs.media);
    if (problem) throw refusal(problem);
  }
  return { ...toActionFile(artifact), animated: false };
}
