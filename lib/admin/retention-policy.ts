import { installation } from "@/db/schema/installation";
import { getRetentionPolicy } from "@/lib/artifacts/lifecycle/retention";
import { applyPolicy } from "@/lib/artifacts/placement";
import { recordAudit } from "@/lib/auth/audit";
import type { Principal } from "@/lib/auth/principal";
import type { RetentionChanges } from "@/lib/contract/admin";
import type { Services } from "@/lib/platform/services";

/** Holds for new files. Existing ones keep their expiry until `applyRetention`. */
export async function setRetentionPolicy(services: Services, admin: Principal, changes: RetentionChanges) {
  const { db, config } = services;
  const { defaultDays, maxDays, allowPinning } = changes;
  if (Object.keys(changes).length > 0) {
    await db
      .update(installation)
      .set({ defaultRetentionDays: defaultDays, maxRetentionDays: maxDays === 0 ? null : maxDays, allowPinning });
    await recordAudit(services, admin, { action: "retention.changed", details: changes });
  }
  return getRetentionPolicy(db, config);
}

export async function applyRetention(services: Services, admin: Principal, userId?: string) {
  const changed = await applyPolicy(services, userId);
  await recordAudit(services, admin, { action: "retention.applied", target: userId, details: { files: changed } });
  return { changed };
}
