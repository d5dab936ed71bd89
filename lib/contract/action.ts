import { z } from "zod";
import { artifactMetadataSchema } from "./artifact";

const actionStatuses = [
  "awaiting_approval",
  "rejected",
  "denied",
  "expired",
  "queued",
  "running",
  "sent",
  "done",
  "failed",
  "unknown",
] as const;
export type ActionStatus = (typeof actionStatuses)[number];
export const openStatuses: ActionStatus[] = ["awaiting_approval", "queued", "running"];

const actionTextSchema = z.object({
  name: z.string(),
  label: z.string(),
  value: z.string(),
  maxLength: z.number().optional(),
});
export type ActionText = z.infer<typeof actionTextSchema>;

const actionFileSchema = z.object({
  artifactId: z.uuid(),
  fileName: z.string(),
  contentType: z.string(),
  sizeBytes: z.number(),
  sha256: z.string().nullable(),
  rendition: z.string().optional().describe("Set when a converted copy goes out in the artifact's place."),
  changes: z.array(z.string()).optional().describe("How that copy differs."),
});
export type ActionFile = z.infer<typeof actionFileSchema>;

const actionPreviewSchema = z.object({
  fields: z.array(z.object({ label: z.string(), value: z.string() })),
  texts: z.array(actionTextSchema).describe("What the approver may correct."),
  files: z.array(actionFileSchema).describe("Their bytes are at /api/actions/{id}/files/{index}."),
  warnings: z.array(z.string()),
});
export type ActionPreview = z.infer<typeof actionPreviewSchema>;

export const actionSchema = z.object({
  id: z.uuid(),
  status: z.enum(actionStatuses),
  result: z.looseObject({ artifacts: z.array(artifactMetadataSchema).optional() }).optional(),
  error: z.object({ code: z.string(), message: z.string() }).optional(),
  tool: z.string(),
  title: z.string(),
  preview: actionPreviewSchema.describe("What goes out, as it goes out."),
  digest: z.string().describe("SHA-256 of the arguments and of the files' hashes."),
  progress: z.object({ message: z.string(), fraction: z.number().optional() }).optional(),
  requestedBy: z.string(),
  approvers: z.array(z.string()),
  decidedBy: z.string().nullable(),
  canApprove: z.boolean(),
  canReject: z.boolean(),
  conversationId: z.uuid().nullable(),
  expiresAt: z.string().nullable().describe("When the request for approval lapses."),
  createdAt: z.string(),
  updatedAt: z.string(),
});
export type Action = z.infer<typeof actionSchema>;

export const approvalSchema = z.object({
  texts: z.record(z.string(), z.string().max(100_000)).default({}).describe("Corrections, by the text's name."),
  digest: z.string().optional().describe("The digest of what was reviewed. Any other is refused."),
});
export type Approval = z.infer<typeof approvalSchema>;

export const actionFilterSchema = z.object({
  status: z.enum(actionStatuses).optional(),
  conversationId: z.uuid().optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
  cursor: z.string().max(400).optional(),
});
export type ActionFilter = z.infer<typeof actionFilterSchema>;
