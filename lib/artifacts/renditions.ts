import { createReadStream } from "node:fs";
import { and, isNull, sql } from "drizzle-orm";
import { renditions } from "@/db/schema/artifacts";
import type { BlobRow } from "@/db/schema/blobs";
import { AppError } from "@/lib/errors";
import { hashInput } from "@/lib/platform/keyed-calls";
import { doOnce } from "@/lib/platform/lease";
import { withScratchFile } from "@/lib/platform/scratch";
import type { Services } from "@/lib/platform/services";
import type { Artifact } from "./artifact";
import { type Body, serveBytes } from "./blobs/serve-bytes";
import { commitBlob, writeBlob } from "./blobs/write-blob";
import { localPathOf, localPathOfBlob, openBlob } from "./open-artifact";
import {
  adoptMade,
  claimMaking,
  findMade,
  renditionLease,
  rowOf,
  rowsOfEqualFiles,
  sourceIdOf,
  UNUSED_DAYS,
} from "./rendition-rows";

const DAY_MILLISECONDS = 86_400_000;

/** How to make a preview or conversion. An owner's equal files share what is made, whatever their names. */
export type RenditionRecipe<Summary> = {
  /** Ends in a version, as in `thumbnail-1`. Raise it when the output changes, and the sweep removes the old ones. */
  name: string;
  /** JSON for all that the output depends on besides the bytes: an encoding, a size, the file's extension. */
  options?: unknown;
  /** Keeps it for as long as its file, where making it again would not do. Others go after a month unused. */
  isPermanent?: true;
  /** Writes `outputPath` and returns a JSON summary. */
  make(job: { sourcePath: string; outputPath: string; onProgress(fraction: number): void }): Promise<Summary>;
};
export type Rendition<Summary = unknown> = { summary: Summary; blob: BlobRow };

/** What a recipe's output is stored under. */
export const renditionName = ({ name, options }: Pick<RenditionRecipe<unknown>, "name" | "options">) =>
  options === undefined ? name : `${name}@${hashInput(options).slice(0, 16)}`;

/** One that was made earlier. */
export async function requireRendition<Summary>(
  { db }: Services,
  artifact: Artifact,
  name: string,
): Promise<Rendition<Summary>> {
  const found = await findMade<Summary>(db, artifact, name);
  if (!found) throw new AppError("not_found", `"${artifact.fileName}" has no such converted copy.`);
  return found;
}

/** From 0 to 1, whichever process is making it. */
export async function renditionProgress({ db }: Services, artifact: Artifact, name: string): Promise<number> {
  const progress = sql`max(case when ${renditions.blobId} is null then ${renditions.progress} else 1 end)`;
  const [found] = await db
    .select({ progress })
    .from(renditions)
    .where(rowsOfEqualFiles(db, artifact, name));
  return Number(found?.progress ?? 0);
}

function make<Summary>(services: Services, artifact: Artifact, recipe: RenditionRecipe<Summary>) {
  const { db } = services;
  const row = rowOf(artifact, renditionName(recipe));
  let progress = 0;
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
  return renditionLease.hold({ db, row, alongWith: () => ({ progress }) }, () => withScratchFile(services, produce));
}

/** Gives a rendition, making it if nobody has. Callers in any process share one making; a failure is not kept. */
export function ensureRendition<Summary>(
  services: Services,
  artifact: Artifact,
  recipe: RenditionRecipe<Summary>,
): Promise<Rendition<Summary>> {
  const { db, events } = services;
  const name = renditionName(recipe);
  const expiresAt = recipe.isPermanent ? null : new Date(services.now().getTime() + UNUSED_DAYS * DAY_MILLISECONDS);

  async function find(): Promise<Rendition<Summary> | undefined> {
    const found = await findMade<Summary>(db, artifact, name);
    if (!found) return (await adoptMade(db, artifact, { name, expiresAt })) ? find() : undefined;
    const isUseRecorded = Math.abs(Number(found.expiresAt) - Number(expiresAt)) < DAY_MILLISECONDS;
    if (!isUseRecorded) await db.update(renditions).set({ expiresAt }).where(rowOf(artifact, name));
    return { summary: found.summary, blob: found.blob };
  }

  return doOnce(events, {
    topic: `rendition:${sourceIdOf(artifact)}:${name}`,
    find,
    claim: () => claimMaking(db, artifact, { name, expiresAt }),
    work: () => make(services, artifact, recipe),
    release: () => db.delete(renditions).where(and(rowOf(artifact, name), isNull(renditions.blobId))),
  });
}

export const localPathOfRendition = (services: Services, { blob }: Rendition) => localPathOfBlob(services, blob);

export function serveRendition(services: Services, request: Request, { blob }: Rendition, contentType: string) {
  const body: Body = { sizeBytes: blob.sizeBytes, version: blob.id, open: (range) => openBlob(services, blob, range) };
  return serveBytes(request, body, { fileName: "preview", contentType });
}
