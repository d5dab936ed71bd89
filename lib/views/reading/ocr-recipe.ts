import path from "node:path";
import type { Artifact } from "@/lib/artifacts/artifact";
import {
  ensureRendition,
  localPathOfRendition,
  type Rendition,
  type RenditionRecipe,
} from "@/lib/artifacts/renditions";
import { formatOf } from "@/lib/contract/format-of";
import { isAppError } from "@/lib/errors";
import type { Recognized } from "@/lib/formats/ocr/recognize-picture";
import type { Scan, TextSummary } from "@/lib/formats/text/text-parts";
import type { Services } from "@/lib/platform/services";
import { embeddedFilesRecipe } from "../document/recipes";

const MAX_SCANS = 1000;
/** Few, so that a task ends well within its time, and other people's work gets its turn between them. */
const SCANS_PER_TASK = 4;

export type ScannedFile = { path: string; kind: "pdf" | "image" | "figures"; password?: string };

type Job = {
  file: ScannedFile;
  /** The text without OCR. */
  base: { path: string; summary: TextSummary };
  /** Those of its scans to read. */
  scans: Scan[];
  outputPath: string;
  signal?: AbortSignal;
  onProgress?(fraction: number): void;
};

/** Writes the text with what OCR finds, and gives its summary. */
export async function writeWithOcr({ workers, config }: Services, { file, base, scans, outputPath, ...job }: Job) {
  const recognized: Recognized[] = [];
  for (let done = 0; done < scans.length; done += SCANS_PER_TASK) {
    const slice = scans.slice(done, done + SCANS_PER_TASK);
    const onProgress = (fraction: number) => job.onProgress?.((done + fraction * slice.length) / scans.length);
    const request = { ...file, scans: slice, languages: config.Ocr__LanguageFiles, outputPath };
    try {
      recognized.push(...(await workers.run("recognizeScans", request, { signal: job.signal, onProgress })));
    } catch (error) {
      // One bad page must not cost the others. The notes name the pages that were not read.
      if (!isAppError(error, "limit_exceeded") && !isAppError(error, "unreadable_file")) throw error;
    }
  }
  const { scans: all = [], ...summary } = base.summary;
  const merge = {
    path: base.path,
    outputPath,
    scans: all,
    recognized,
    unit: summary.unit,
    scansAreFigures: summary.scansAreFigures,
  };
  return { ...summary, notes: [...(await workers.run("addRecognized", merge)), ...summary.notes] };
}

async function scannedFileOf(services: Services, artifact: Artifact, sourcePath: string): Promise<ScannedFile> {
  const view = formatOf(artifact)?.view;
  if (view !== "document") return { path: sourcePath, kind: view === "pdf" ? "pdf" : "image" };
  const files = await ensureRendition(services, artifact, embeddedFilesRecipe(services, artifact));
  return { path: await localPathOfRendition(services, files), kind: "figures" };
}

export function ocrRecipe(services: Services, artifact: Artifact, base: Rendition<TextSummary>) {
  // Pages without any text come before pictures beside text.
  const scans = (base.summary.scans ?? []).toSorted((a, b) => Number(!!a.regions) - Number(!!b.regions));
  return {
    name: "ocr-2",
    options: {
      base: base.blob.sha256,
      languages: services.config.Ocr__LanguageFiles.map((file) => path.basename(file)),
    },
    isPermanent: true,
    make: async ({ sourcePath, outputPath, onProgress }) =>
      writeWithOcr(services, {
        file: await scannedFileOf(services, artifact, sourcePath),
        base: { path: await localPathOfRendition(services, base), summary: base.summary },
        scans: scans.slice(0, MAX_SCANS),
        outputPath,
        onProgress,
      }),
  } satisfies RenditionRecipe<TextSummary>;
}
