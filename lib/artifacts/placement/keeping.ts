import { and, desc, eq } from "drizzle-orm";
import { artifacts } from "@/db/schema/artifacts";
import { recordAudit } from "@/lib/auth/audit";
import type { Principal } from "@/lib/auth/principal";
import { getUser } from "@/lib/auth/users";
import type { ArtifactChanges } from "@/lib/contract/artifact";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { artifactExpired, mayDelete } from "../access";
import { type Artifact, isReady, selectArtifacts } from "../artifact";
import { addDays, getRetentionPolicy, startRetention } from "../lifecycle/retention";
import { keepNewestPinned, versionsOf } from "./document";

type Context = Pick<Services, "db" | "config" | "now">;
type Keeping = Pick<ArtifactChanges, "pinned" | "expiresAt">;

/** Null is never, and undefined leaves the expiry to the pin or the period. */
function wantedExpiry(artifact: Artifact, { pinned, expiresAt }: Keeping) {
  if (expiresAt === undefined || pinned) return undefined;
  if (expiresAt === null) return artifact.pinned && pinned === undefined ? undefined : null;
  return new Date(expiresAt);
}

/** Refuses a pin or an expiry that nobody may have. */
export async function requireValidKeeping({ db, config, now }: Context, artifact: Artifact, keeping: Keeping) {
  if (keeping.pinned && keeping.expiresAt) {
    throw new AppError("invalid_request", "A pinned file has no expiry. Send either `pinned: true` or `expiresAt`.");
  }
  const expiry = wantedExpiry(artifact, keeping);
  if (expiry && expiry <= now()) {
    throw new AppError("invalid_request", "The expiry must be in the future. To be rid of the file now, delete it.");
  }
  const { allowPinning, maxDays } = await getRetentionPolicy(db, config);
  if ((keeping.pinned || (expiry === null && !artifact.pinned)) && !allowPinning) {
    throw new AppError("forbidden", "An admin has switched pinning off on this server.");
  }
  if (maxDays !== null && expiry !== undefined && (!expiry || expiry > addDays(now(), maxDays))) {
    throw new AppError("invalid_request", `Files on this server can be kept for at most ${maxDays} days.`);
  }
}

/** The purge takes the same row lock, so a change that races it either wins or finds no ready row. */
async function setKeeping({ db, now }: Context, artifact: Artifact, fields: Partial<typeof artifacts.$inferInsert>) {
  const { count } = await db
    .update(artifacts)
    .set(fields)
    .where(and(eq(artifacts.id, artifact.id), isReady(now())));
  if (count === 0) throw artifactExpired(artifact);
}

/** The versions that would go sooner than now. Unpinning the newest version unpins the whole document. */
async function findShortened({ db, now }: Context, principal: Principal, artifact: Artifact, expiry?: Date | null) {
  const isSooner = expiry && (!artifact.expiresAt || expiry < artifact.expiresAt);
  if (!artifact.pinned && !isSooner) return [];
  const versions = await selectArtifacts(db, principal.userId)
    .where(and(versionsOf(artifact), isReady(now())))
    .orderBy(desc(artifacts.version));
  const unpinsAll = artifact.pinned && versions[0]?.id === artifact.id;
  return versions.filter(({ id, pinned }) => id === artifact.id || (unpinsAll && pinned));
}

/** Pins, unpins or sets the expiry of a file that the principal may write to, after `requireValidKeeping`. */
export async function changeKeeping(context: Context, principal: Principal, artifact: Artifact, keeping: Keeping) {
  const { db, config, now } = context;
  if (keeping.pinned) {
    await setKeeping(context, artifact, { pinned: true, expiresAt: null });
    return keepNewestPinned(db, eq(artifacts.id, artifact.id), now());
  }
  const expiry = wantedExpiry(artifact, keeping);
  if (expiry === undefined && !(keeping.pinned === false && artifact.pinned)) return;

  for (const version of await findShortened(context, principal, artifact, expiry)) {
    if (!mayDelete(principal, version)) {
      const what = version.id === artifact.id ? "someone else's file" : "a document that someone else has versions of";
      const change = version.pinned ? "Unpinning" : "Shortening the life of";
      throw new AppError("forbidden", `${change} ${what} needs the project role "owner". Ask an owner of the project.`);
    }
    if (version.pinned) {
      const period = await startRetention(db, config, await getUser(db, version.ownerId), now());
      await setKeeping(context, version, { pinned: false, ...period });
    }
    if (version.ownerId !== principal.userId) {
      const action = version.pinned ? "file.unpinned" : "file.expiry_shortened";
      const details = version.id === artifact.id ? { expiresAt: expiry } : {};
      await recordAudit(context, principal, { action, target: version.id, details });
    }
  }
  if (expiry !== undefined) await setKeeping(context, artifact, { expiresAt: expiry, hasCustomExpiry: true });
}
