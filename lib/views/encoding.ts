import type { Artifact } from "@/lib/artifacts/artifact";
import { localPathOf } from "@/lib/artifacts/open-artifact";
import type { EncodingCheck } from "@/lib/contract/reading";
import type { TextFile } from "@/lib/formats/text/text-chunks";
import type { Services } from "@/lib/platform/services";
import { viewRoute } from "./view-route";

const SAMPLES_FOR_MODELS = 8;

/** What a worker needs to decode the file. */
export async function textFileOf(services: Services, artifact: Artifact): Promise<TextFile> {
  const { fileName, contentType, body, reading } = artifact;
  return { path: await localPathOf(services, artifact), fileName, contentType, body, reading };
}

export async function checkEncodingOf(services: Services, artifact: Artifact, signal?: AbortSignal) {
  return services.workers.run("checkEncoding", await textFileOf(services, artifact), { signal });
}

export function describeEncoding({ encoding, isValid, samples }: EncodingCheck): string[] {
  if (isValid) return [];
  const readings = samples.slice(0, SAMPLES_FOR_MODELS).map(({ encoding, text }) => `${encoding}: "${text}"`);
  const choice = readings.length > 0 ? `, the one that reads right of ${readings.join("; ")}` : "";
  return [
    `This file is in another encoding than ${encoding.toUpperCase()}, so some characters are lost and show as \ufffd. Choose it in the file's preview, or give inspect_artifact an \`encoding\`${choice}.`,
  ];
}

/** What the model must be told before it reads a text file; nothing when all its bytes are valid. */
export const encodingNotes = async (services: Services, artifact: Artifact, signal?: AbortSignal) =>
  describeEncoding(await checkEncodingOf(services, artifact, signal));

export const encodingRoute = viewRoute({
  name: "encoding",
  summary: "Whether a text file is valid in the encoding it is read in, with samples of how it reads in others",
  handle: ({ services, artifact }) => checkEncodingOf(services, artifact),
});
