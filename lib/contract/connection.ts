import { z } from "zod";
import { emailSchema } from "./account";
import { actionFilterSchema, actionSchema } from "./action";

const serviceSchema = z.string().max(100).describe("One of those that `GET /api/channels` lists.");

const policySchema = z.enum(["allow", "ask", "deny"]);
export type Policy = z.infer<typeof policySchema>;

const rulesSchema = z.object({
  policy: policySchema.describe("Default: ask."),
  toolPolicies: z.record(z.string().max(100), policySchema).describe("Exceptions to `policy`, by tool name."),
  allowedRecipients: z
    .array(z.string().trim().min(1).max(320))
    .max(1000)
    .describe("Empty allows all. An entry may start or end with *."),
  requireOtherApprover: z.boolean().describe("Nobody may approve their own request."),
  maxPerHour: z.number().int().min(1).max(100_000).describe("Deliveries past it wait in the queue."),
});
export type ConnectionRules = z.infer<typeof rulesSchema>;

const grantSchema = z
  .object({
    email: emailSchema.optional(),
    projectId: z.uuid().optional().describe("Grants the project's editors and owners."),
    tools: z.array(z.string().max(100)).max(20).nullable().default(null).describe("Null grants all of them."),
  })
  .refine((grant) => !grant.email !== !grant.projectId, "must name either an email or a projectId");
export type Grant = z.infer<typeof grantSchema>;

export const connectionChangeSchema = rulesSchema
  .extend({
    name: z.string().trim().min(1).max(100),
    settings: z.record(z.string(), z.unknown()).describe("Never shown again. In a change, what is left out is kept."),
    approvers: z.array(emailSchema).min(1).max(100).describe("Default: the creator."),
    grants: z.array(grantSchema).max(500).describe("Who may use it beside its creator."),
  })
  .partial();
export type ConnectionChange = z.infer<typeof connectionChangeSchema>;

export const newConnectionSchema = connectionChangeSchema
  .required({ name: true, settings: true })
  .extend({ service: serviceSchema });
export type NewConnection = z.infer<typeof newConnectionSchema>;

export const connectionSchema = z.object({
  id: z.uuid(),
  service: serviceSchema,
  name: z.string(),
  accountName: z.string().nullable().describe("The service's name for the account, as of the last test."),
  owner: z.string(),
  tools: z.array(z.object({ name: z.string(), title: z.string() })).describe("Those that the caller may use."),
  createdAt: z.string(),
  manage: rulesSchema
    .extend({
      settings: z.record(z.string(), z.string()).describe("Those that are no secret."),
      secrets: z.array(z.string()).describe("The names of those that are."),
      approvers: z.array(z.string()),
      grants: z.array(grantSchema),
      webhookUrl: z.string().optional(),
    })
    .optional()
    .describe("For its owner only."),
});
export type Connection = z.infer<typeof connectionSchema>;
export type ConnectionManagement = NonNullable<Connection["manage"]>;

export const deliverySchema = actionSchema.extend({
  service: serviceSchema,
  serviceLabel: z.string(),
  connectionId: z.uuid(),
  connectionName: z.string(),
  recipients: z.array(z.string()),
});
export type Delivery = z.infer<typeof deliverySchema>;

export const deliveryFilterSchema = actionFilterSchema.extend({
  q: z.string().trim().max(200).optional().describe("Searches file names, texts, recipients, people and ids."),
  service: serviceSchema.optional(),
  connectionId: z.uuid().optional(),
  from: z.iso.datetime({ offset: true }).optional(),
  to: z.iso.datetime({ offset: true }).optional(),
});
export type DeliveryFilter = z.infer<typeof deliveryFilterSchema>;

/** The `result` of a delivery that went out. */
export type DeliveryResult = {
  externalId?: string;
  link?: string;
  note?: string;
  /** WhatsApp's receipts: when the message reached each state. */
  receipts?: Partial<Record<"sent" | "delivered" | "read" | "failed", string>>;
};

export const linkedAccountSchema = z.object({
  id: z.string(),
  app: z.string(),
  name: z.string(),
  healthy: z.boolean(),
});
export type LinkedAccount = z.infer<typeof linkedAccountSchema>;

/** What everyone who can see an artifact may know about where it went. */
export const sentToSchema = deliverySchema.pick({
  id: true,
  status: true,
  result: true,
  service: true,
  serviceLabel: true,
  connectionName: true,
  recipients: true,
  requestedBy: true,
  createdAt: true,
});
export type SentTo = z.infer<typeof sentToSchema>;
