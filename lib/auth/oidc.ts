import type { OIDCConfig } from "@auth/core/providers";
import type { Profile } from "@auth/core/types";
import { and, eq, gt } from "drizzle-orm";
import type { Database } from "@/db/database";
import { invitations, type User, users } from "@/db/schema/users";
import { emailSchema } from "@/lib/contract/account";
import type { Config } from "@/lib/platform/config";
import type { Services } from "@/lib/platform/services";
import { recordAudit } from "./audit";
import { needsFirstAdmin } from "./first-admin";
import { principalOf } from "./principal";
import { createUser, findUserByEmail } from "./users";

export function oidcProviders(config: Config): OIDCConfig<Profile>[] {
  if (!config.Oidc__Issuer) return [];
  return [
    {
      id: "oidc",
      type: "oidc",
      name: config.Oidc__Name,
      issuer: config.Oidc__Issuer,
      clientId: config.Oidc__ClientId,
      clientSecret: config.Oidc__ClientSecret,
      checks: ["pkce", "state", "nonce"],
      // In the code flow, a provider need give the email address only at its UserInfo endpoint.
      idToken: false,
    },
  ];
}

/** A subject is unique only within its issuer. */
const subjectOf = ({ Oidc__Issuer }: Config, profile: Profile) => `${Oidc__Issuer} ${profile.sub}`;

export async function findOidcUser({ db, config }: Services, profile: Profile): Promise<User | undefined> {
  const [user] = await db
    .select()
    .from(users)
    .where(eq(users.oidcSubject, subjectOf(config, profile)));
  return user;
}

/** Gives the account of someone who comes for the first time, or the reason why there is none. */
async function admit(tx: Database, { config, now }: Services, profile: Profile): Promise<User | string> {
  const oidcSubject = subjectOf(config, profile);
  const email = emailSchema.safeParse(profile.email).data;
  if (!email) return "The provider gave no email address";
  // Whoever can type another's address at the provider must not get their account or invitation.
  // Authentik, and Keycloak for users that an admin made, say `false` of addresses that are beyond doubt.
  if (!config.Oidc__TrustEmails && String(profile.email_verified) !== "true") {
    return "The provider has not verified the address (see Oidc__TrustEmails)";
  }
  const existing = await findUserByEmail(tx, email);
  if (existing?.oidcSubject?.startsWith(`${config.Oidc__Issuer} `)) {
    return "The account belongs to another identity at the provider";
  }
  if (existing) {
    await tx.update(users).set({ oidcSubject }).where(eq(users.id, existing.id));
    return existing;
  }
  const [invitation] = await tx
    .delete(invitations)
    .where(and(eq(invitations.email, email), gt(invitations.expiresAt, now())))
    .returning();
  if (!invitation && !config.Oidc__AllowSignUp) return "There is no account or invitation for the address";
  if (await needsFirstAdmin(tx)) return "The first admin has not been set up";
  return createUser(tx, { email, oidcSubject, role: invitation?.role });
}

/** Whether this identity may sign in. The reason for a refusal goes to the audit log, for an admin to act on. */
export async function signInWithOidc(services: Services, profile: Profile): Promise<boolean> {
  const user =
    (await findOidcUser(services, profile)) ?? (await services.db.transaction((tx) => admit(tx, services, profile)));
  if (typeof user === "string" || user.disabledAt) {
    const details = { via: "oidc", reason: typeof user === "string" ? user : "The account is disabled" };
    await recordAudit(services, null, { action: "user.sign_in_failed", target: profile.email ?? undefined, details });
    return false;
  }
  await recordAudit(services, principalOf(user), { action: "user.signed_in", details: { via: "oidc" } });
  return true;
}
