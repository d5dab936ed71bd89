import { eq } from "drizzle-orm";
import { z } from "zod";
import { users } from "@/db/schema/users";
import { usedBytesOf } from "@/lib/artifacts/blobs/quota";
import { getRetentionPolicy, retentionDaysOf } from "@/lib/artifacts/lifecycle/retention";
import { createApiKey, defaultScopes, listApiKeys, revokeApiKey } from "@/lib/auth/api-keys";
import { recordAudit } from "@/lib/auth/audit";
import { requireScope } from "@/lib/auth/principal";
import { endSession, endSessionsOf, listSessions } from "@/lib/auth/session-store";
import { getUser } from "@/lib/auth/users";
import {
  type Account,
  accountChangesSchema,
  accountSchema,
  apiKeySchema,
  scopes,
  sessionSchema,
} from "@/lib/contract/account";
import type { Services } from "@/lib/platform/services";
import { route } from "../route";

async function describeAccount({ db, config }: Services, userId: string): Promise<Account> {
  const [user, policy, usedBytes] = await Promise.all([
    getUser(db, userId),
    getRetentionPolicy(db, config),
    usedBytesOf(db, userId),
  ]);
  return {
    id: user.id,
    email: user.email,
    role: user.role,
    name: user.name || null,
    instructions: user.instructions || null,
    timeZone: user.timeZone,
    assetRetentionDays: retentionDaysOf(user, policy),
    chosenRetentionDays: user.assetRetentionDays,
    defaultRetentionDays: retentionDaysOf({ assetRetentionDays: null }, policy),
    hasPassword: user.passwordHash !== null,
    usedBytes,
    quotaBytes: user.quotaBytes,
    artifactsEnabled: config.Artifacts__Enabled,
    maxSizeBytes: config.Artifacts__MaxSizeBytes,
    allowPinning: policy.allowPinning,
    maxRetentionDays: policy.maxDays,
  };
}

export const accountRoutes = [
  route({
    method: "GET",
    path: "/api/me",
    summary: "Get your account, with its use of storage",
    access: "signed-in",
    response: accountSchema,
    handle: ({ services, principal }) => describeAccount(services, principal.userId),
  }),
  route({
    method: "PATCH",
    path: "/api/me",
    summary: "Set what the model is told about you, and how long your new files are kept",
    access: "write",
    body: accountChangesSchema,
    response: accountSchema,
    async handle({ services, principal: { userId }, body }) {
      if (Object.keys(body).length > 0) await services.db.update(users).set(body).where(eq(users.id, userId));
      return describeAccount(services, userId);
    },
  }),
  route({
    method: "GET",
    path: "/api/me/sessions",
    summary: "List the browsers in which you are signed in",
    access: "read",
    response: z.object({ sessions: z.array(sessionSchema) }),
    handle: async ({ services, principal }) => ({ sessions: await listSessions(services.db, principal) }),
  }),
  route({
    method: "DELETE",
    path: "/api/me/sessions",
    summary: "End all your sessions but the one that asks",
    access: "write",
    response: z.object({ ended: z.number() }),
    async handle({ services, principal }) {
      const ended = await endSessionsOf(services.db, principal.userId, { except: principal.sessionId });
      await recordAudit(services, principal, { action: "user.signed_out", details: { sessions: ended } });
      return { ended };
    },
  }),
  route({
    method: "DELETE",
    path: "/api/me/sessions/{id}",
    summary: "End one of your sessions",
    access: "write",
    handle: ({ services, principal, params }) => endSession(services, principal, params.id),
  }),
  route({
    method: "GET",
    path: "/api/keys",
    summary: "List your API keys",
    access: "read",
    response: z.object({ keys: z.array(apiKeySchema) }),
    handle: async ({ services, principal }) => ({ keys: await listApiKeys(services.db, principal.userId) }),
  }),
  route({
    method: "POST",
    path: "/api/keys",
    summary: "Make an API key, which is shown only this once",
    access: "write",
    body: z.object({
      name: z.string().trim().min(1).max(100),
      scopes: z.array(z.enum(scopes)).min(1).default(defaultScopes),
    }),
    response: apiKeySchema.extend({ key: z.string() }),
    status: 201,
    async handle({ services, principal, body }) {
      // A key cannot make one that may do more than itself.
      for (const scope of body.scopes) requireScope(principal, scope);
      const fields = { userId: principal.userId, name: body.name, scopes: [...new Set(body.scopes)] };
      const key = await createApiKey(services.db, fields);
      await recordAudit(services, principal, {
        action: "key.created",
        target: key.id,
        details: { scopes: key.scopes },
      });
      return key;
    },
  }),
  route({
    method: "DELETE",
    path: "/api/keys/{id}",
    summary: "Revoke an API key",
    access: "write",
    async handle({ services, principal, params }) {
      await revokeApiKey(services, principal.userId, params.id);
      await recordAudit(services, principal, { action: "key.revoked", target: params.id });
    },
  }),
];
