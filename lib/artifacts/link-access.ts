import { and, eq, exists, isNull, sql } from "drizzle-orm";
import type { Database } from "@/db/database";
import { artifacts, shares } from "@/db/schema/artifacts";
import { users } from "@/db/schema/users";
import { principalOf } from "@/lib/auth/principal";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { decideAccess } from "./access";
import { type Artifact, selectArtifacts } from "./artifact";
import { verifyLinkToken } from "./link-token";

function prepareLookUp(db: Database) {
  const userId = sql.placeholder("userId");
  const signer = db
    .select({ id: users.id })
    .from(users)
    .where(and(eq(users.id, userId), isNull(users.disabledAt)));
  return selectArtifacts(db, userId)
    .where(and(eq(artifacts.id, sql.placeholder("artifactId")), exists(signer)))
    .prepare("artifact_by_link");
}

// Every download by link runs this query, and building it costs more than running it.
const lookUps = new WeakMap<Database, ReturnType<typeof prepareLookUp>>();

const badLink = (problem: string) => new AppError("unauthenticated", `This link ${problem}. Ask for a new one.`);

async function sharerOf({ db, now }: Services, shareId: string) {
  const [share] = await db.select().from(shares).where(eq(shares.id, shareId));
  if (!share) throw new AppError("not_found", "This share link was revoked. Ask for a new one.");
  if (share.expiresAt && share.expiresAt <= now()) throw badLink("has expired");
  return share.createdBy;
}

/** The artifact that a token opens. A link has the rights that its signer has now, and no more. */
export async function requireArtifactByToken(
  services: Services,
  token: string,
  artifactId?: string,
): Promise<Artifact> {
  const { db, secrets } = services;
  const now = services.now();
  const claims = verifyLinkToken(secrets.signingKeys, token);
  if (!claims || (artifactId && claims.artifactId !== artifactId)) throw badLink("is not valid for this file");
  const isShare = claims.purpose === "share";
  if (!isShare && claims.expiresAtSeconds * 1000 <= now.getTime()) throw badLink("has expired");

  const userId = isShare ? await sharerOf(services, claims.signerId) : claims.signerId;
  const lookUp = lookUps.get(db) ?? prepareLookUp(db);
  lookUps.set(db, lookUp);
  const [candidate] = await lookUp.execute({ userId, artifactId: claims.artifactId });
  const signer = principalOf({ id: userId, email: "", role: "user" });
  return decideAccess(signer, candidate, { action: isShare ? "share" : "read", now });
}
