import { z } from "zod";
import { applyRetention, setRetentionPolicy } from "@/lib/admin/retention-policy";
import { getRetentionPolicy } from "@/lib/artifacts/lifecycle/retention";
import { previewPolicy } from "@/lib/artifacts/placement";
import { retentionChangesSchema, retentionImpactSchema, retentionPolicySchema } from "@/lib/contract/admin";
import { route } from "../route";

const whose = z.object({ userId: z.uuid().optional().describe("Default: everyone's files.") });

export const retentionRoutes = [
  route({
    method: "GET",
    path: "/api/admin/retention",
    summary: "Read the retention policy",
    access: "admin",
    response: retentionPolicySchema,
    handle: ({ services }) => getRetentionPolicy(services.db, services.config),
  }),
  route({
    method: "PATCH",
    path: "/api/admin/retention",
    summary: "Change the retention policy for new files",
    access: "admin",
    body: retentionChangesSchema,
    response: retentionPolicySchema,
    handle: ({ services, principal, body }) => setRetentionPolicy(services, principal, body),
  }),
  route({
    method: "GET",
    path: "/api/admin/retention/preview",
    summary: "Count the existing files that applying the policy would change",
    access: "admin",
    query: whose,
    response: retentionImpactSchema,
    handle: ({ services, query }) => previewPolicy(services, query.userId),
  }),
  route({
    method: "POST",
    path: "/api/admin/retention/apply",
    summary: "Apply the policy to existing files",
    access: "admin",
    body: whose,
    response: z.object({ changed: z.number() }),
    handle: ({ services, principal, body }) => applyRetention(services, principal, body.userId),
  }),
];
