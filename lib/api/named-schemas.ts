import type { z } from "zod";
import { accountSchema, apiKeySchema } from "@/lib/contract/account";
import { actionSchema } from "@/lib/contract/action";
import { invitationSchema, managedUserSchema, purgeRunSchema, retentionPolicySchema } from "@/lib/contract/admin";
import { adminAgentSchema, agentSettingsSchema } from "@/lib/contract/agent";
import { artifactChangesSchema, artifactMetadataSchema } from "@/lib/contract/artifact";
import { brandSchema } from "@/lib/contract/brand";
import { catalogEntrySchema, newCatalogEntrySchema } from "@/lib/contract/catalog";
import { connectionSchema, deliverySchema, newConnectionSchema } from "@/lib/contract/connection";
import { conversationSchema, messageSchema, sendMessageSchema } from "@/lib/contract/conversation";
import { adminMcpServerSchema, mcpServerSettingsSchema } from "@/lib/contract/mcp";
import { adminModelSchema, modelSchema, newModelSchema } from "@/lib/contract/model";
import { projectFieldsSchema, projectMemberSchema, projectSchema } from "@/lib/contract/project";
import { shareSchema } from "@/lib/contract/share";

/** The schemas that the OpenAPI document names, so that a generated client has one type for each. Others are inlined. */
export const namedSchemas: Record<"input" | "output", Record<string, z.ZodType>> = {
  input: {
    AgentSettings: agentSettingsSchema,
    ArtifactChanges: artifactChangesSchema,
    McpServerSettings: mcpServerSettingsSchema,
    NewCatalogEntry: newCatalogEntrySchema,
    NewConnection: newConnectionSchema,
    NewMessage: sendMessageSchema,
    NewModel: newModelSchema,
    NewProject: projectFieldsSchema,
  },
  output: {
    Account: accountSchema,
    Action: actionSchema,
    Agent: adminAgentSchema,
    ApiKey: apiKeySchema,
    Artifact: artifactMetadataSchema,
    Brand: brandSchema,
    CatalogEntry: catalogEntrySchema,
    ConfiguredModel: adminModelSchema,
    Connection: connectionSchema,
    Conversation: conversationSchema,
    Delivery: deliverySchema,
    Invitation: invitationSchema,
    McpServer: adminMcpServerSchema,
    Message: messageSchema,
    Model: modelSchema,
    Project: projectSchema,
    ProjectMember: projectMemberSchema,
    PurgeRun: purgeRunSchema,
    RetentionPolicy: retentionPolicySchema,
    Share: shareSchema,
    User: managedUserSchema,
  },
};
