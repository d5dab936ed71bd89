import { and, desc, eq, gt } from "drizzle-orm";
import { only } from "@/db/database";
import { invitations } from "@/db/schema/users";
import { addDays } from "@/lib/artifacts/lifecycle/retention";
import { recordAudit } from "@/lib/auth/audit";
import { type Principal, principalOf } from "@/lib/auth/principal";
import { createUser, findUserByEmail } from "@/lib/auth/users";
import type { Invitation } from "@/lib/contract/admin";
import { AppError } from "@/lib/errors";
import { hashToken, randomToken } from "@/lib/platform/secrets";
import type { Services } from "@/lib/platform/services";

const INVITATION_DAYS = 7;

const present = ({ id, email, role, expiresAt }: typeof invitations.$inferSelect): Invitation => ({
  id,
  email,
  role,
  expiresAt: expiresAt.toISOString(),
});

/** The link is in the result and nowhere else. Inviting an address again ends its earlier link. */
export async function createInvitation(
  services: Services,
  admin: Principal,
  { email, role }: Pick<Invitation, "email" | "role">,
) {
  const { db } = services;
  if (await findUserByEmail(db, email)) throw new AppError("conflict", `There is already an account for ${email}.`);
  const token = randomToken();
  const fields = { role, tokenHash: hashToken(token), expiresAt: addDays(services.now(), INVITATION_DAYS) };
  const rows = await db
    .insert(invitations)
    .values({ email, ...fields })
    .onConflictDoUpdate({ target: invitations.email, set: fields })
    .returning();
  await recordAudit(services, admin, { action: "invitation.created", target: email, details: { role } });
  return { ...present(only(rows)), url: `${services.baseUrl}/invite?token=${token}` };
}

export async function listInvitations({ db, now }: Services) {
  const open = gt(invitations.expiresAt, now());
  return (await db.select().from(invitations).where(open).orderBy(desc(invitations.expiresAt))).map(present);
}

export async function revokeInvitation(services: Services, admin: Principal, id: string) {
  const [revoked] = await services.db.delete(invitations).where(eq(invitations.id, id)).returning();
  if (!revoked) throw new AppError("not_found", "There is no such invitation.");
  await recordAudit(services, admin, { action: "invitation.revoked", target: revoked.email });
}

const openWith = (token: string, now: Date) =>
  and(eq(invitations.tokenHash, hashToken(token)), gt(invitations.expiresAt, now));
const deadInvitation = () =>
  new AppError("unauthenticated", "This invitation was used, withdrawn or has expired. Ask an admin for a new one.");

export async function readInvitation({ db, now }: Services, token: string) {
  const [invitation] = await db.select().from(invitations).where(openWith(token, now()));
  if (!invitation) throw deadInvitation();
  return present(invitation);
}

export function acceptInvitation({ db, now }: Services, { token, password }: { token: string; password: string }) {
  return db.transaction(async (tx) => {
    const [invitation] = await tx.delete(invitations).where(openWith(token, now())).returning();
    if (!invitation) throw deadInvitation();
    const user = await createUser(tx, { email: invitation.email, role: invitation.role, password });
    await recordAudit({ db: tx, now }, principalOf(user), { action: "invitation.accepted", target: user.email });
    return { id: user.id, email: user.email };
  });
}
