import { z } from "zod";
import { passwordSchema, retentionDaysSchema, roles } from "./account";

const limit = z.number().int().min(0).nullable();
const dailyLimit = z.number().int().min(0).max(1_000_000).nullable();

export const managedUserSchema = z.object({
  id: z.uuid(),
  email: z.string(),
  role: z.enum(roles),
  disabled: z.boolean(),
  assetRetentionDays: z.number().nullable().describe("Null follows the default; 0 means never."),
  retentionDaysInForce: z.number().describe("After the default and the maximum; 0 means never."),
  quotaBytes: limit,
  dailyReplyLimit: dailyLimit,
  dailyImageLimit: dailyLimit,
  usedBytes: z.number(),
  files: z.number(),
  createdAt: z.string(),
});
export type ManagedUser = z.infer<typeof managedUserSchema>;

export const userPageSchema = z.object({ users: z.array(managedUserSchema), nextCursor: z.string().nullable() });
export type UserPage = z.infer<typeof userPageSchema>;

export const userChangesSchema = managedUserSchema
  .pick({ role: true, disabled: true, quotaBytes: true, dailyReplyLimit: true, dailyImageLimit: true })
  .extend({ assetRetentionDays: retentionDaysSchema.nullable(), password: passwordSchema })
  .partial();
export type UserChanges = z.infer<typeof userChangesSchema>;

export const deletionPreviewSchema = z.object({
  files: z.number(),
  projectFiles: z.number().describe("Of those, the ones in projects."),
  projects: z
    .array(z.object({ name: z.string(), newOwner: z.string().nullable().describe("Null: the project is deleted.") }))
    .describe("The projects that have no other owner."),
});
export type DeletionPreview = z.infer<typeof deletionPreviewSchema>;

export const invitationSchema = z.object({
  id: z.uuid(),
  email: z.string(),
  role: z.enum(roles),
  expiresAt: z.string(),
});
export type Invitation = z.infer<typeof invitationSchema>;

export const retentionPolicySchema = z.object({
  defaultDays: z.number().describe("0 means never."),
  maxDays: z.number().nullable(),
  allowPinning: z.boolean(),
});
export type RetentionPolicy = z.infer<typeof retentionPolicySchema>;

export const retentionChangesSchema = z
  .object({
    defaultDays: retentionDaysSchema.nullable().describe("Null goes back to Artifacts__DefaultRetentionDays."),
    maxDays: retentionDaysSchema.nullable().describe("Null or 0 sets no maximum."),
    allowPinning: z.boolean(),
  })
  .partial();
export type RetentionChanges = z.infer<typeof retentionChangesSchema>;

export const retentionImpactSchema = z.object({
  affected: z.number().describe("Files whose expiry or pin would change."),
  shortened: z.number().describe("Of those, the ones that would go sooner."),
  overdue: z.number().describe("Of those, the ones that would go within a day."),
  unpinned: z.number(),
});
export type RetentionImpact = z.infer<typeof retentionImpactSchema>;

export const storageUseSchema = z.object({
  provider: z.string(),
  storedBytes: z.number().describe("Distinct bytes, with previews and the bin."),
  previewBytes: z.number(),
  files: z.number(),
  history: z.array(z.object({ day: z.string(), storedBytes: z.number() })),
  largestUsers: z.array(managedUserSchema.pick({ id: true, email: true, usedBytes: true, quotaBytes: true })),
});
export type StorageUse = z.infer<typeof storageUseSchema>;

export const purgeRunSchema = z.object({
  id: z.uuid(),
  trigger: z.enum(["schedule", "admin"]),
  counts: z.record(z.string(), z.number()),
  error: z.string().nullable(),
  startedAt: z.string(),
  finishedAt: z.string(),
});
export type PurgeRun = z.infer<typeof purgeRunSchema>;

export const auditPageSchema = z.object({
  events: z.array(
    z.object({
      id: z.uuid(),
      actorEmail: z.string().nullable(),
      action: z.string(),
      target: z.string().nullable(),
      details: z.record(z.string(), z.unknown()),
      createdAt: z.string(),
    }),
  ),
  nextCursor: z.string().nullable(),
});
export type AuditPage = z.infer<typeof auditPageSchema>;
