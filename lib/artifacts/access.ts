import { eq, inArray, or } from "drizzle-orm";
import { artifacts } from "@/db/schema/artifacts";
import { projectIdsOf, requireRole } from "@/lib/access/project-access";
import { type Principal, requireScope } from "@/lib/auth/principal";
import { type ArtifactAction, type ProjectRole, roleNeededTo } from "@/lib/contract/project-roles";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { type Artifact, selectArtifacts, stateOf } from "./artifact";
import { artifactIdIn } from "./links/link-text";

type Candidate = Artifact & { projectRole: ProjectRole | null };
type Actor = Pick<Principal, "userId">;

export const artifactNotFound = () => new AppError("not_found", "There is no such file, or you have no access to it.");
export const artifactExpired = ({ fileName }: Pick<Artifact, "fileName">) =>
  new AppError("expired", `"${fileName}" has expired. Upload or make it again, and pin it to keep it.`);

const roleOf = ({ userId }: Actor, candidate: Candidate) =>
  candidate.ownerId === userId ? "owner" : candidate.projectRole;

export const mayDelete = (actor: Actor, candidate: Candidate) => roleOf(actor, candidate) === roleNeededTo.delete;

/** The one decision on every use of an artifact: 404 for a stranger, then 403, then 410. */
export function decideAccess(
  principal: Principal,
  candidate: Candidate | undefined,
  { action, now, inBin = false }: { action: ArtifactAction; now: Date; inBin?: boolean },
): Artifact {
  const role = candidate && roleOf(principal, candidate);
  if (!candidate || !role) throw artifactNotFound();
  const state = stateOf(candidate, now);
  if (state === "deleted" && (!inBin || candidate.purgedAt)) throw artifactNotFound();
  requireScope(principal, action === "read" ? "read" : "write");
  requireRole(role, roleNeededTo[action]);
  if (state === "expired" && action !== "delete") throw artifactExpired(candidate);
  return candidate;
}

/** Gives the artifact that an id, an `artifact:` URI or a URL of ours names. `inBin` admits deleted ones too. */
export async function requireArtifact(
  { db, now }: Pick<Services, "db" | "now">,
  principal: Principal,
  reference: string,
  action: ArtifactAction,
  { inBin = false } = {},
): Promise<Artifact> {
  const id = artifactIdIn(reference);
  const [candidate] = id ? await selectArtifacts(db, principal.userId).where(eq(artifacts.id, id)) : [];
  return decideAccess(principal, candidate, { action, now: now(), inBin });
}

/** Those of `ids` that this user may see, in any state, in the order given. */
export async function findVisibleArtifacts({ db }: Services, actor: Actor, ids: string[]): Promise<Artifact[]> {
  if (ids.length === 0) return [];
  const rows = await selectArtifacts(db, actor.userId).where(inArray(artifacts.id, ids));
  const visible = new Map(rows.filter((row) => roleOf(actor, row)).map((row) => [row.id, row]));
  return [...new Set(ids)].flatMap((id) => visible.get(id) ?? []);
}

/** The condition that keeps a list to what this user may see. */
export async function visibleTo({ db }: Services, { userId }: Actor) {
  const projectIds = await projectIdsOf(db, userId);
  const inProject = projectIds.length > 0 ? inArray(artifacts.projectId, projectIds) : undefined;
  return { condition: or(eq(artifacts.ownerId, userId), inProject), projectIds };
}
