import { and, eq, isNotNull } from "drizzle-orm";
import { artifacts } from "@/db/schema/artifacts";
import { recordAudit } from "@/lib/auth/audit";
import type { Principal } from "@/lib/auth/principal";
import type { BulkAction, BulkResult } from "@/lib/contract/library";
import { describeError, isAppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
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

/** Each file is decided by itself, so one refusal does not hold up the rest. */
export async function changeInBulk(services: Services, principal: Principal, action: BulkAction, ids: string[]) {
  const result: BulkResult = { done: [], failed: [] };
  for (const id of new Set(ids)) {
    try {
      await changes[action](services, principal, id);
      result.done.push(id);
    } catch (error) {
      if (!isAppError(error)) throw error;
      result.failed.push({ id, error: describeError(error) });
    }
  }
  return result;
}

/** Deletes for good the principal's own files in the bin. */
export async function emptyBin(services: Services, principal: Principal) {
  const inOwnBin = and(eq(artifacts.ownerId, principal.userId), isNotNull(artifacts.deletedAt));
  const purged = await purgeArtifacts(services, inOwnBin);
  await recordAudit(services, principal, { action: "bin.emptied", details: { files: purged } });
  return { purged };
}
