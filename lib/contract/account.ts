import { z } from "zod";
import { MAX_PERSONAL_INSTRUCTIONS_CHARACTERS, MIN_PASSWORD_LENGTH } from "./limits";

export const scopes = ["read", "write", "tools", "approve", "admin"] as const;
export type Scope = (typeof scopes)[number];

export const roles = ["user", "admin"] as const;
export type Role = (typeof roles)[number];

export const MAX_RETENTION_DAYS = 36_500;
export const retentionDaysSchema = z.number().int().min(0).max(MAX_RETENTION_DAYS);

export const passwordSchema = z.string().min(MIN_PASSWORD_LENGTH).max(1024);
export const emailSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .regex(/^[^\s@]+@[^\s@]+$/, "must be an email address");

function isTimeZone(timeZone: string) {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

export const timeZoneSchema = z.string().max(100).refine(isTimeZone, "must be a time zone such as Europe/Paris");

const optionalText = (maxCharacters: number) => z.string().trim().max(maxCharacters).nullish();

export const accountChangesSchema = z.object({
  assetRetentionDays: retentionDaysSchema
    .nullish()
    .describe("0 means never; null follows the default. An admin's maximum caps it."),
  name: optionalText(100).describe("What the model calls you."),
  instructions: optionalText(MAX_PERSONAL_INSTRUCTIONS_CHARACTERS).describe("Given to the model in all your chats."),
  timeZone: timeZoneSchema.nullish().describe("Null follows the `timeZone` that each message names."),
});

export const accountSchema = z.object({
  id: z.uuid(),
  email: z.string(),
  role: z.enum(roles),
  name: z.string().nullable(),
  instructions: z.string().nullable(),
  timeZone: z.string().nullable(),
  assetRetentionDays: z.number().describe("The period in force for new files; 0 means never."),
  chosenRetentionDays: z.number().nullable().describe("Your own setting; null follows the default."),
  defaultRetentionDays: z.number(),
  hasPassword: z.boolean(),
  usedBytes: z.number(),
  quotaBytes: z.number().nullable(),
  artifactsEnabled: z.boolean(),
  maxSizeBytes: z.number(),
  allowPinning: z.boolean(),
  maxRetentionDays: z.number().nullable(),
});
export type Account = z.infer<typeof accountSchema>;

export const apiKeySchema = z.object({
  id: z.uuid(),
  name: z.string(),
  prefix: z.string(),
  scopes: z.array(z.enum(scopes)),
  createdAt: z.string(),
  lastUsedAt: z.string().nullable(),
});
export type ApiKey = z.infer<typeof apiKeySchema>;

export const sessionSchema = z.object({
  id: z.uuid(),
  userAgent: z.string(),
  address: z.string().describe("From where it signed in."),
  isCurrent: z.boolean(),
  createdAt: z.string(),
  lastUsedAt: z.string(),
});
export type Session = z.infer<typeof sessionSchema>;
