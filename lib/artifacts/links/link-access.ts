import { eq } from "drizzle-orm";
import { shares } from "@/db/schema/artifacts";
import { principalOf } from "@/lib/auth/principal";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { decideAccess } from "../access";
import type { Artifact } from "../artifact";
import { requireConversationShare } from "./conversation-links";
import { findForSigner } from "./find-for-signer";
import { type LinkClaims, verifyLinkToken } from "./link-token";

const badLink = (problem: string) => new AppError("unauthenticated", `This link ${problem}. Ask for a new one.`);

async function sharerOf({ db, now }: Services, { purpose, signerId: shareId, artifactId }: LinkClaims) {
  if (purpose === "conversation") {
    const { artifactIds, sharedBy } = await requireConversationShare(db, shareId);
    if (!artifactIds.includes(artifactId)) throw badLink("is not valid for this file");
    return sharedBy;
  }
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
  const isShare = claims.purpose === "share" || claims.purpose === "conversation";
  if (!isShare && claims.expiresAtSeconds * 1000 <= now.getTime()) throw badLink("has expired");

  const userId = isShare ? await sharerOf(services, claims) : claims.signerId;
  const candidate = await findForSigner(db, userId, claims.artifactId);
  const signer = principalOf({ id: userId, email: "", role: "user" });
  return decideAccess(signer, candidate, { action: isShare ? "share" : "read", now });
}
