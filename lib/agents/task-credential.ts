import { and, eq, isNull, lt } from "drizzle-orm";
import { only, secondsFromNow } from "@/db/database";
import { type AgentRow, type AgentTaskRow, agents, agentTasks } from "@/db/schema/agents";
import { apiKeys, users } from "@/db/schema/users";
import { type Principal, principalOf } from "@/lib/auth/principal";
import { AppError } from "@/lib/errors";
import { defineLease } from "@/lib/platform/lease";
import { hashToken, randomToken } from "@/lib/platform/secrets";
import type { Services } from "@/lib/platform/services";

const lease = defineLease(agentTasks, "leaseExpiresAt", { seconds: 60 });

/** One call of an agent, for one person. */
export type AgentTask = Pick<AgentTaskRow, "id" | "conversationId" | "inputIds"> & {
  agent: AgentRow;
  principal: Principal;
};

/** The token is good until `work` settles, or for a minute more if this process dies. */
export async function withTaskCredential<Result>(
  { db }: Services,
  call: Omit<AgentTask, "id">,
  work: (task: AgentTask, token: string) => Promise<Result>,
): Promise<Result> {
  const { agent, principal, conversationId, inputIds } = call;
  const token = `vtask_${randomToken()}`;
  await db.delete(agentTasks).where(lt(agentTasks.leaseExpiresAt, secondsFromNow(-3600)));
  const { id } = only(
    await db
      .insert(agentTasks)
      .values({
        tokenHash: hashToken(token),
        agentId: agent.id,
        userId: principal.userId,
        apiKeyId: principal.apiKeyId,
        conversationId,
        inputIds,
        ...lease.taken,
      })
      .returning(),
  );
  try {
    return await lease.hold({ db, row: eq(agentTasks.id, id) }, () => work({ ...call, id }, token));
  } finally {
    await db.delete(agentTasks).where(eq(agentTasks.id, id));
  }
}

/** The running task whose credential the request carries. */
export async function authenticateTask({ db }: Services, request: Request): Promise<AgentTask> {
  const token = /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1] ?? "";
  const [found] = await db
    .select({ task: agentTasks, agent: agents, user: users })
    .from(agentTasks)
    .innerJoin(agents, and(eq(agents.id, agentTasks.agentId), agents.enabled))
    .innerJoin(users, and(eq(users.id, agentTasks.userId), isNull(users.disabledAt)))
    .leftJoin(apiKeys, eq(apiKeys.id, agentTasks.apiKeyId))
    .where(and(eq(agentTasks.tokenHash, hashToken(token)), lease.isHeld, isNull(apiKeys.revokedAt)));
  if (!found) {
    throw new AppError("unauthenticated", "Send the credential of a running task. It ends when its task does.", {
      headers: { "WWW-Authenticate": "Bearer" },
    });
  }
  return { ...found.task, agent: found.agent, principal: { ...principalOf(found.user), scopes: ["read", "write"] } };
}
