import { indexedFiles } from "@/db/schema/search";
import { isPicture, queueIndexJob, whyNoText } from "@/lib/artifacts/index-text";
import type { Services } from "@/lib/platform/services";
import type { ScopedFile } from "./scoped-files";

const MAX_NAMED = 30;
const MAX_QUEUED = 50;
const RECENT_MILLISECONDS = 60_000;

const isUnread = (file: ScopedFile) => !file.index && !whyNoText(file);
const isRecent = ({ createdAt }: ScopedFile, now: Date) => now.getTime() - createdAt.getTime() < RECENT_MILLISECONDS;

/** It has just come, and will most likely be in the index in a moment. */
export const isAboutToBeRead = (file: ScopedFile, now: Date) =>
  isUnread(file) && !isPicture(file) && isRecent(file, now);

/**
 * Most pictures are photographs, so OCR reads one only when someone searches where it lies. Any other file that has
 * waited long may have lost its job, as in a restored backup. Updates `index` of those that it marks.
 */
export async function queueUnread(
  services: Services,
  files: ScopedFile[],
  { withPictures }: { withPictures: boolean },
) {
  const isDue = (file: ScopedFile) =>
    isUnread(file) && isPicture(file)
      ? withPictures
      : (isUnread(file) || file.index?.readAs === null) && !isRecent(file, services.now());
  const due = files.filter(isDue).slice(0, MAX_QUEUED);
  for (const file of due) {
    await services.db.transaction(async (tx) => {
      if (isPicture(file) && !file.index) {
        const marking = tx
          .insert(indexedFiles)
          .values({ artifactId: file.id, gap: "OCR has not yet read this picture." });
        [file.index = null] = await marking.onConflictDoNothing().returning();
        if (!file.index) return;
      }
      await queueIndexJob(services, tx, file, { singletonKey: file.id, singletonSeconds: 3600 });
    });
  }
}

/** Why some or all of a file was not searched. A lower rank is more worth telling. */
function gapOf(file: ScopedFile) {
  const { index } = file;
  if (index?.gap) return { rank: 1, reason: index.gap };
  if (index) return index.passageCount > 0 ? undefined : { rank: 2, reason: "It has no text." };
  const reason = whyNoText(file);
  if (reason) return { rank: 3, reason };
  if (isPicture(file)) return { rank: 3, reason: "A picture is read when its conversation or project is searched." };
  return { rank: 0, reason: "It has not been read yet. Search again shortly, or use inspect_artifact." };
}

export function listNotSearched(files: ScopedFile[]) {
  const gaps = files.flatMap((file) => {
    const gap = gapOf(file);
    return gap ? { ...gap, artifactId: file.id, fileName: file.fileName } : [];
  });
  const named = gaps.sort((a, b) => a.rank - b.rank).slice(0, MAX_NAMED);
  // Nobody expects words of a photograph or a mesh, so those alone are only named.
  const isWorthNoting = gaps.length > MAX_NAMED || gaps.some(({ rank }) => rank < 2);
  return {
    notSearched: named.map(({ artifactId, fileName, reason }) => ({ artifactId, fileName, reason })),
    notes: isWorthNoting ? [`${gaps.length} of the files could not be searched, or only in part.`] : [],
  };
}
