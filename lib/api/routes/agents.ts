import { z } from "zod";
import { addAgent, changeAgent, checkAgent, listAgents, presentAgent, removeAgent } from "@/lib/agents/manage-agents";
import { recordAudit } from "@/lib/auth/audit";
import { adminAgentSchema, agentSettingsSchema } from "@/lib/contract/agent";
import { route } from "../route";

export const agentRoutes = [
  route({
    method: "GET",
    path: "/api/admin/agents",
    summary: "List the A2A agents",
    access: "admin",
    response: z.object({ agents: z.array(adminAgentSchema) }),
    handle: async ({ services }) => ({ agents: (await listAgents(services)).map(presentAgent) }),
  }),
  route({
    method: "POST",
    path: "/api/admin/agents",
    summary: "Add an A2A agent; its tool is agent__{name}",
    access: "admin",
    body: agentSettingsSchema,
    response: adminAgentSchema,
    status: 201,
    async handle({ services, principal, body }) {
      const agent = await addAgent(services, body);
      await recordAudit(services, principal, { action: "agent.add", target: agent.name });
      return presentAgent(agent);
    },
  }),
  route({
    method: "PATCH",
    path: "/api/admin/agents/{id}",
    summary: "Change an agent",
    access: "admin",
    body: agentSettingsSchema.partial(),
    response: adminAgentSchema,
    async handle({ services, principal, params, body }) {
      const agent = await changeAgent(services, params.id, body);
      const details = { fields: Object.keys(body) };
      await recordAudit(services, principal, { action: "agent.change", target: agent.name, details });
      return presentAgent(agent);
    },
  }),
  route({
    method: "POST",
    path: "/api/admin/agents/{id}/check",
    summary: "Read an agent's card again, and record its health",
    access: "admin",
    response: adminAgentSchema,
    handle: async ({ services, params }) => presentAgent(await checkAgent(services, params.id)),
  }),
  route({
    method: "DELETE",
    path: "/api/admin/agents/{id}",
    summary: "Remove an agent; its files stay",
    access: "admin",
    async handle({ services, principal, params }) {
      const agent = await removeAgent(services, params.id);
      await recordAudit(services, principal, { action: "agent.remove", target: agent.name });
    },
  }),
];
