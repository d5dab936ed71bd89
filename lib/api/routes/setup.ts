import { z } from "zod";
import { createApiKey, defaultScopes } from "@/lib/auth/api-keys";
import { recordAudit } from "@/lib/auth/audit";
import { createFirstAdmin, needsFirstAdmin } from "@/lib/auth/first-admin";
import { principalOf } from "@/lib/auth/principal";
import { createUser } from "@/lib/auth/users";
import { emailSchema, passwordSchema, roles } from "@/lib/contract/account";
import { route } from "../route";

const credentials = z.object({ email: emailSchema, password: passwordSchema });

export const setupRoutes = [
  route({
    method: "GET",
    path: "/api/setup",
    summary: "Tell whether the first admin is still to be made",
    access: "public",
    response: z.object({ required: z.boolean() }),
    handle: async ({ services }) => ({ required: await needsFirstAdmin(services.db) }),
  }),
  route({
    method: "POST",
    path: "/api/setup",
    summary: "Make the first admin, with the token of the link that the server printed",
    access: "public",
    body: credentials.extend({ token: z.string().max(200) }),
    response: z.object({ id: z.uuid() }),
    status: 201,
    async handle({ services, body }) {
      const admin = await createFirstAdmin(services.db, body);
      await recordAudit(services, principalOf(admin), { action: "user.created", target: admin.email });
      return { id: admin.id };
    },
  }),
  route({
    method: "POST",
    path: "/api/admin/users",
    summary: "Make an account",
    access: "admin",
    body: credentials.extend({
      role: z.enum(roles).default("user"),
      quotaBytes: z.number().int().min(0).nullish(),
      withApiKey: z
        .boolean()
        .default(false)
        .describe("Also makes a key with `read`, `write` and `tools`, and `admin` for an admin."),
    }),
    response: z.object({ id: z.uuid(), apiKey: z.string().optional() }),
    status: 201,
    async handle({ services, principal, body: { withApiKey, ...fields } }) {
      const { id, email, role } = await createUser(services.db, fields);
      await recordAudit(services, principal, { action: "user.created", target: email, details: { role } });
      if (!withApiKey) return { id };
      const scopes = role === "admin" ? [...defaultScopes, "admin" as const] : defaultScopes;
      return { id, apiKey: (await createApiKey(services.db, { userId: id, name: "First key", scopes })).key };
    },
  }),
];
