import { setImmediate } from "node:timers/promises";
import { and, eq, isNull, sql } from "drizzle-orm";
import type { Database } from "@/db/database";
import { artifacts } from "@/db/schema/artifacts";
import { indexedFiles, passages, passageVectors, postings } from "@/db/schema/search";
import { type Artifact, selectArtifacts } from "@/lib/artifacts/artifact";
import type { IndexJob } from "@/lib/artifacts/index-text";
import { ensureRendition, localPathOfRendition } from "@/lib/artifacts/renditions";
import { formatOf } from "@/lib/contract/format-of";
import { isAppError } from "@/lib/errors";
import { nameScans } from "@/lib/formats/text/name-pages";
import { readTextParts } from "@/lib/formats/text/text-parts";
import { requireDiskRoom } from "@/lib/platform/disk-space";
import type { Services } from "@/lib/platform/services";
import type { FileText } from "@/lib/views/file-text";
import { readWholeText } from "@/lib/views/read-whole-text";
import { viewOf } from "@/lib/views/views";
import { type Passage, splitPassages } from "./split-passages";
import { termsOf, tokensOf } from "./terms";

const LASTING_FAILURES = ["unreadable_file", "password_required", "limit_exceeded", "invalid_request"];
const PASSAGES_PER_STRETCH = 500;
const DISK_BYTES_PER_PASSAGE = 10_000;
/** In passages. Nearly every cell of a table is a term of its own, and its rows mean little to an embedding model. */
const LIMITS = {
  document: { indexed: 100_000, embedded: 10_000, gap: "Only its first 100,000 passages were searched." },
  table: { indexed: 2000, embedded: 20, gap: "Only about its first million characters were searched. Use query_data." },
};

type Source = Pick<FileText, "parts"> & { gap?: string; awaitsOcr?: boolean };

/** A file whose format or encoding has changed is read again. */
const readAsOf = (artifact: Artifact) => `${formatOf(artifact)?.name ?? ""} ${artifact.reading.encoding ?? ""}`;

async function openText(services: Services, artifact: Artifact, waitsForOcr: boolean): Promise<Source> {
  const recipe = waitsForOcr ? undefined : viewOf(artifact)?.textRecipe?.(services, artifact);
  const base = recipe && (await ensureRendition(services, artifact, recipe));
  if (base?.summary.scans?.length) {
    const pages = base.summary.scans.map(({ page }) => page);
    const gap = `OCR has not yet read ${nameScans(pages, base.summary)}.`;
    return { parts: readTextParts(await localPathOfRendition(services, base)), gap, awaitsOcr: true };
  }
  const { parts = [], notes = [] } = (await readWholeText(services, artifact)) ?? {};
  // Other notes tell of guesses in text that is there all the same.
  const losses = notes.filter((note) => /\bonly the\b|another encoding|\bnot (be )?read\b/i.test(note));
  return { parts, gap: losses.map((note) => note.split(/(?<=\.) /)[0]).join(" ") || undefined };
}

async function addStretch(tx: Database, { id: artifactId, position }: Artifact, first: number, stretch: Passage[]) {
  const numbersOf = new Map<string, number[]>();
  for (const [index, { text }] of stretch.entries()) {
    for (const term of new Set(termsOf(tokensOf(text)).map(({ term }) => term))) {
      if (!numbersOf.get(term)?.push(first + index)) numbersOf.set(term, [first + index]);
    }
    if (index % 20 === 19) await setImmediate();
  }
  await tx
    .insert(passages)
    .values(stretch.map((passage, index) => ({ ...passage, artifactId, number: first + index })));
  const lists = [...numbersOf.values()].map((numbers) => `{${numbers}}`);
  await tx.execute(sql`
    insert into postings (term, artifact_id, artifact_position, stretch, numbers)
    select term, ${artifactId}, ${position}, ${first}, numbers::int[]
    from unnest(${sql.param([...numbersOf.keys()])}::text[], ${sql.param(lists)}::text[]) added(term, numbers)`);
}

/** Until this commits, searches see what the index had before. */
function replaceIndex({ db, config, background }: Services, artifact: Artifact, source: Source) {
  const artifactId = artifact.id;
  const limits = formatOf(artifact)?.view === "table" ? LIMITS.table : LIMITS.document;
  return db.transaction(async (tx) => {
    const cleared = { embeddedWith: null, embeddedCount: 0, embeddingTriedAt: null };
    await tx
      .insert(indexedFiles)
      .values({ artifactId })
      .onConflictDoUpdate({ target: indexedFiles.artifactId, set: cleared });
    for (const table of [postings, passages, passageVectors])
      await tx.delete(table).where(eq(table.artifactId, artifactId));

    let { gap = null } = source;
    let passageCount = 0;
    const stretch: Passage[] = [];
    async function flush() {
      background.signal.throwIfAborted();
      await requireDiskRoom(config, stretch.length * DISK_BYTES_PER_PASSAGE, { shareOfReserve: 0.25 });
      await addStretch(tx, artifact, passageCount - stretch.length, stretch.splice(0));
    }
    for await (const passage of splitPassages(source.parts)) {
      if (passageCount === limits.indexed) {
        gap = limits.gap;
        break;
      }
      passageCount++;
      if (stretch.push(passage) === PASSAGES_PER_STRETCH) await flush();
    }
    if (stretch.length > 0) await flush();
    const readAs = source.awaitsOcr ? null : readAsOf(artifact);
    await tx
      .update(indexedFiles)
      .set({ readAs, gap, passageCount, embeddableCount: Math.min(passageCount, limits.embedded) })
      .where(eq(indexedFiles.artifactId, artifactId));
  });
}

/** Puts a file's text in the index, or the reason why it has none. Without `waitsForOcr`, its scans are left out. */
export async function indexFile(
  services: Services,
  job: IndexJob,
  waitsForOcr: boolean,
): Promise<{ awaitsOcr?: boolean }> {
  const { db } = services;
  // One in the bin is read too, since it may come back.
  const find = () => selectArtifacts(db, job.ownerId).where(and(eq(artifacts.id, job.id), isNull(artifacts.purgedAt)));
  const [artifact] = await find();
  const [indexed] = await db.select().from(indexedFiles).where(eq(indexedFiles.artifactId, job.id));
  if (!artifact || indexed?.readAs === readAsOf(artifact)) return {};
  try {
    const source = await openText(services, artifact, waitsForOcr);
    await replaceIndex(services, artifact, source);
    if (source.awaitsOcr) return source;
  } catch (error) {
    if (!isAppError(error) || !LASTING_FAILURES.includes(error.code)) throw error;
    // When only OCR failed, the other pages stay searchable.
    const failed = { readAs: readAsOf(artifact), gap: error.message };
    await db
      .insert(indexedFiles)
      .values({ artifactId: job.id, ...failed })
      .onConflictDoUpdate({ target: indexedFiles.artifactId, set: failed });
  }
  // Its encoding may have changed meanwhile, and the job for that may have ended before this one.
  return indexFile(services, job, waitsForOcr);
}
