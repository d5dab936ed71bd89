import { and, asc, eq, isNotNull, lt } from "drizzle-orm";
import { artifacts } from "@/db/schema/artifacts";
import { recordAudit } from "@/lib/auth/audit";
import type { Principal } from "@/lib/auth/principal";
import type { BulkAction, BulkChange, BulkResult } from "@/lib/contract/library";
import { describeError, isAppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { requireArtifact } from "../access";
import { isReady } from "../artifact";
import { versionsOf } from "../placement";
import { deleteArtifact, restoreArtifact } from "./bin";
import { purgeArtifacts } from "./purge-artifacts";
import { updateArtifact } from "./update-artifact";

type Change = (services: Services, principal: Principal, id: string) => Promise<unknown>;

const changes: Record<BulkAction, Change> = {
  pin: (...target) => updateArtifact(...target, { pinned: true }),
  unpin: (...target) => updateArtifact(...target, { pinned: false }),
  delete: deleteArtifact,
  restore: restoreArtifact,
  purge: (...target) => deleteArtifact(...target, { permanent: true }),
};

/** Oldest first, so that a pin does not pass to a version that is about to go. */
async function findEarlierVersions(services: Services, principal: Principal, id: string) {
  const artifact = await requireArtifact(services, principal, id, "delete");
  return services.db
    .select({ id: artifacts.id })
    .from(artifacts)
    .where(and(versionsOf(artifact), lt(artifacts.version, artifact.version), isReady(services.now())))
    .orderBy(asc(artifacts.version));
}

/** Each file is decided by itself, so one refusal does not hold up the rest. */
export async function changeInBulk(
  services: Services,
  principal: Principal,
  { action, ids, withEarlierVersions }: BulkChange,
) {
  const result: BulkResult = { done: [], failed: [] };
  const tried = new Set<string>();
  async function change(id: string, withEarlier = false) {
    if (tried.has(id)) return;
    tried.add(id);
    try {
      for (const earlier of withEarlier ? await findEarlierVersions(services, principal, id) : [])
        await change(earlier.id);
      await changes[action](services, principal, id);
      result.done.push(id);
    } catch (error) {
      if (!isAppError(error)) throw error;
      result.failed.push({ id, error: describeError(error) });
    }
  }
  for (const id of ids) await change(id, action === "delete" && withEarlierVersions);
  return result;
}

/** Deletes for good the principal's own files in the bin. */
export async function emptyBin(services: Services, principal: Principal) {
  const inOwnBin = and(eq(artifacts.ownerId, principal.userId), isNotNull(artifacts.deletedAt));
  const purged = await purgeArtifacts(services, inOwnBin);
  await recordAudit(services, principal, { action: "bin.emptied", details: { files: purged } });
  return { purged };
}
