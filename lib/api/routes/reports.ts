import { z } from "zod";
import { listAuditEvents, listPurgeRuns } from "@/lib/admin/history";
import { getModelUse, getOwnUse } from "@/lib/admin/model-use";
import { getStorageUse } from "@/lib/admin/storage-use";
import { auditPageSchema, purgeRunSchema, storageUseSchema } from "@/lib/contract/admin";
import { modelUseSchema, ownUseSchema } from "@/lib/contract/usage";
import { pageQuerySchema } from "@/lib/platform/cursor";
import { route } from "../route";

const period = z.object({ days: z.coerce.number().int().min(1).max(3650).default(30) });

export const reportRoutes = [
  route({
    method: "GET",
    path: "/api/me/usage",
    summary: "Count the caller's files, replies and images",
    access: "read",
    response: ownUseSchema,
    handle: ({ services, principal }) => getOwnUse(services, principal.userId),
  }),
  route({
    method: "GET",
    path: "/api/admin/storage",
    summary: "Report storage use, now and by day",
    access: "admin",
    query: period,
    response: storageUseSchema,
    handle: ({ services, query }) => getStorageUse(services, query.days),
  }),
  route({
    method: "GET",
    path: "/api/admin/usage",
    summary: "Report model and image use by day, model and user",
    access: "admin",
    query: period,
    response: modelUseSchema,
    handle: ({ services, query }) => getModelUse(services, query.days),
  }),
  route({
    method: "GET",
    path: "/api/admin/purges",
    summary: "List past purges",
    access: "admin",
    query: pageQuerySchema,
    response: z.object({ runs: z.array(purgeRunSchema), nextCursor: z.string().nullable() }),
    handle: ({ services, query }) => listPurgeRuns(services.db, query),
  }),
  route({
    method: "GET",
    path: "/api/admin/audit",
    summary: "Read the audit log",
    access: "admin",
    query: pageQuerySchema.extend({ q: z.string().trim().max(254).optional().describe("In actor, action or target.") }),
    response: auditPageSchema,
    handle: ({ services, query }) => listAuditEvents(services.db, query),
  }),
];
