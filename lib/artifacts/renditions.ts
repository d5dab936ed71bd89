import { createReadStream } from "node:fs";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import path from "node:path";
import { and, eq, isNull, lt, sql } from "drizzle-orm";
import { secondsFromNow } from "@/db/database";
import { renditions } from "@/db/schema/artifacts";
import { type BlobRow, blobs } from "@/db/schema/blobs";
import { AppError } from "@/lib/errors";
import { withHeartbeat } from "@/lib/platform/background";
import { watchTopic } from "@/lib/platform/events";
import type { Services } from "@/lib/platform/services";
import type { Artifact } from "./artifact";
import { type Body, serveBytes } from "./blobs/serve-bytes";
import { commitBlob, writeBlob } from "./blobs/write-blob";
import { localPathOf, localPathOfBlob, openBlob } from "./open-artifact";

const LEASE_SECONDS = 30;

/** How to make a preview or conversion. Put a version in `name`, and raise it when the output's format changes. */
export type RenditionRecipe<Summary> = {
  name: string;
  /** Writes `outputPath` and returns a JSON summary. */
  make(job: { sourcePath: string; outputPath: string; onProgress(fraction: number): void }): Promise<Summary>;
};
export type Rendition<Summary = unknown> = { summary: Summary; blob: BlobRow };

const rowOf = (artifact: Artifact, name: string) =>
  and(eq(renditions.artifactId, artifact.id), eq(renditions.name, name));

async function findRendition({ db }: Services, artifact: Artifact, name: string) {
  const [found] = await db
    .select({ summary: renditions.summary, progress: renditions.progress, blob: blobs })
    .from(renditions)
    .leftJoin(blobs, eq(blobs.id, renditions.blobId))
    .where(rowOf(artifact, name));
  return found;
}

/** One that was made earlier. */
export async function requireRendition<Summary>(services: Services, artifact: Artifact, name: string) {
  const found = await findRendition(services, artifact, name);
  if (!found?.blob) throw new AppError("not_found", `"${artifact.fileName}" has no such converted copy.`);
  return { summary: found.summary?.value as Summary, blob: found.blob };
}

/** From 0 to 1, whichever process is making it. */
export async function renditionProgress(services: Services, artifact: Artifact, name: string): Promise<number> {
  const found = await findRendition(services, artifact, name);
  return found?.blob ? 1 : (found?.progress ?? 0);
}

async function claim({ db }: Services, artifact: Artifact, name: string) {
  const leaseExpiresAt = secondsFromNow(LEASE_SECONDS);
  const claimed = await db
    .insert(renditions)
    .values({ artifactId: artifact.id, name, leaseExpiresAt })
    .onConflictDoUpdate({
      target: [renditions.artifactId, renditions.name],
      set: { leaseExpiresAt, progress: 0 },
      setWhere: and(isNull(renditions.blobId), lt(renditions.leaseExpiresAt, sql`now()`)),
    })
    .returning();
  return claimed.length > 0;
}

/** Runs `work` with a path to write to, and removes what it wrote afterwards. */
export async function withScratchFile<Result>({ config }: Services, work: (filePath: string) => Promise<Result>) {
  const parent = path.join(config.dataDir, "scratch");
  await mkdir(parent, { recursive: true });
  const folder = await mkdtemp(path.join(parent, "work-"));
  try {
    return await work(path.join(folder, "output"));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function make<Summary>(services: Services, artifact: Artifact, recipe: RenditionRecipe<Summary>) {
  const { db } = services;
  const row = rowOf(artifact, recipe.name);
  let progress = 0;
  const renew = async () =>
    db
      .update(renditions)
      .set({ progress, leaseExpiresAt: secondsFromNow(LEASE_SECONDS) })
      .where(row);
  const onProgress = (fraction: number) => {
    progress = Math.min(fraction, 0.99);
  };
  const produce = async (outputPath: string) => {
    const summary = await recipe.make({ sourcePath: await localPathOf(services, artifact), outputPath, onProgress });
    async function* output() {
      yield* createReadStream(outputPath, { highWaterMark: 2 ** 20 });
    }
    return writeBlob(services, { ownerId: null, source: output() }, (written) =>
      db.transaction(async (tx) => {
        const blob = await commitBlob(tx, written);
        await tx
          .update(renditions)
          .set({ blobId: blob.id, summary: { value: summary } })
          .where(row);
        return { summary, blob };
      }),
    );
  };
  return withHeartbeat({ seconds: 0.5, renew }, () => withScratchFile(services, produce));
}

/** Gives a rendition, making it if nobody has. Callers in any process share one making; a failure is not kept. */
export async function ensureRendition<Summary>(
  services: Services,
  artifact: Artifact,
  recipe: RenditionRecipe<Summary>,
): Promise<Rendition<Summary>> {
  const topic = `rendition:${artifact.id}:${recipe.name}`;
  for await (const _ of watchTopic(services.events, topic)) {
    const found = await findRendition(services, artifact, recipe.name);
    if (found?.blob) return { summary: found.summary?.value as Summary, blob: found.blob };
    if (await claim(services, artifact, recipe.name)) break;
  }
  try {
    return await make(services, artifact, recipe);
  } catch (error) {
    await services.db.delete(renditions).where(and(rowOf(artifact, recipe.name), isNull(renditions.blobId)));
    throw error;
  } finally {
    services.events.publish(topic);
  }
}

export const localPathOfRendition = (services: Services, { blob }: Rendition) => localPathOfBlob(services, blob);

export function serveRendition(services: Services, request: Request, { blob }: Rendition, contentType: string) {
  const body: Body = { sizeBytes: blob.sizeBytes, version: blob.id, open: (range) => openBlob(services, blob, range) };
  return serveBytes(request, body, { fileName: "preview", contentType });
}
