import { and, eq, isNull, or } from "drizzle-orm";
import { only } from "@/db/database";
import { type AgentRow, type AgentTaskRow, agents, agentTasks } from "@/db/schema/agents";
import { apiKeys, users } from "@/db/schema/users";
import { type Principal, principalOf } from "@/lib/auth/principal";
import { AppError } from "@/lib/errors";
import { hashToken, randomToken } from "@/lib/platform/secrets";
import type { Services } from "@/lib/platform/services";
import { canBeTakenOver, taskLease } from "./task-lease";

/** One call of an agent, for one person. */
export type AgentTask = AgentTaskRow & { agent: AgentRow; principal: Principal };

type NewTask = Pick<AgentTask, "agent" | "principal" | "conversationId" | "inputIds"> &
  Partial<Pick<AgentTask, "messageId" | "toolCallId">>;

/** The token is good until the task is closed, also while no process follows it. */
export async function openTask({ db }: Services, { agent, principal, ...fields }: NewTask) {
  const token = `vtask_${randomToken()}`;
  const { userId, apiKeyId } = principal;
  const values = { ...fields, tokenHash: hashToken(token), agentId: agent.id, userId, apiKeyId, ...taskLease.taken };
  const row = only(await db.insert(agentTasks).values(values).returning());
  return { task: { ...row, agent, principal }, token };
}

/** The running task whose credential the request carries. */
export async function authenticateTask({ db }: Services, request: Request): Promise<AgentTask> {
  const token = /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1] ?? "";
  const isRunning = or(taskLease.isHeld, canBeTakenOver);
  const [found] = await db
    .select({ task: agentTasks, agent: agents, user: users })
    .from(agentTasks)
    .innerJoin(agents, and(eq(agents.id, agentTasks.agentId), agents.enabled))
    .innerJoin(users, and(eq(users.id, agentTasks.userId), isNull(users.disabledAt)))
    .leftJoin(apiKeys, eq(apiKeys.id, agentTasks.apiKeyId))
    .where(and(eq(agentTasks.tokenHash, hashToken(token)), isRunning, isNull(apiKeys.revokedAt)));
  if (!found) {
    throw new AppError("unauthenticated", "Send the credential of a running task. It ends when its task does.", {
      headers: { "WWW-Authenticate": "Bearer" },
    });
  }
  return { ...found.task, agent: found.agent, principal: { ...principalOf(found.user), scopes: ["read", "write"] } };
}
