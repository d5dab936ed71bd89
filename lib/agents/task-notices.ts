import { randomUUID } from "node:crypto";
import { and, desc, eq, sql } from "drizzle-orm";
import { agentTaskNotices, agentTasks } from "@/db/schema/agents";
import { conversations, messages } from "@/db/schema/conversations";
import { requireConversation } from "@/lib/access/conversation-access";
import type { Principal } from "@/lib/auth/principal";
import type { TaskNotice } from "@/lib/contract/agent";
import { isAppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import type { AgentTask } from "./task-credential";

const MAX_LISTED = 10;

/** Only for a chat: in a session, it is a program that waits. */
export async function postTaskNotice({ db, now }: Services, task: AgentTask, outcome: TaskNotice["outcome"]) {
  const { userId, conversationId, agent } = task;
  if (!conversationId) return;
  if (!(await db.$count(conversations, and(eq(conversations.id, conversationId), eq(conversations.kind, "chat")))))
    return;
  const news = { id: randomUUID(), agentName: agent.name, outcome, createdAt: now() };
  await db
    .insert(agentTaskNotices)
    .values({ userId, conversationId, ...news })
    .onConflictDoUpdate({ target: [agentTaskNotices.userId, agentTaskNotices.conversationId], set: news });
}

export async function dismissTaskNotice({ db }: Services, { userId }: Principal, conversationId: string) {
  await db
    .delete(agentTaskNotices)
    .where(and(eq(agentTaskNotices.userId, userId), eq(agentTaskNotices.conversationId, conversationId)));
}

/** A task of the person's is running, or a reply in one of their chats may yet begin one. */
export async function hasWorkUnderWay({ db }: Services, { userId }: Principal) {
  const [reply] = await db
    .select({ id: messages.id })
    .from(messages)
    .innerJoin(conversations, and(eq(conversations.id, messages.conversationId), eq(conversations.ownerId, userId)))
    .where(sql`${messages.status} = 'streaming'`)
    .limit(1);
  return Boolean(reply) || (await db.$count(agentTasks, eq(agentTasks.userId, userId))) > 0;
}

/** The newest that the person has not seen. One for a conversation that they can no longer read is dropped. */
export async function listTaskNotices(services: Services, principal: Principal): Promise<TaskNotice[]> {
  const rows = await services.db
    .select()
    .from(agentTaskNotices)
    .where(eq(agentTaskNotices.userId, principal.userId))
    .orderBy(desc(agentTaskNotices.createdAt))
    .limit(MAX_LISTED);
  const notices: TaskNotice[] = [];
  for (const { id, conversationId, agentName, outcome } of rows) {
    const conversation = await requireConversation(services.db, principal, conversationId, "read").catch((error) => {
      if (!isAppError(error, "not_found")) throw error;
    });
    if (conversation) notices.push({ id, conversationId, conversationTitle: conversation.title, agentName, outcome });
    else await dismissTaskNotice(services, principal, conversationId);
  }
  return notices;
}
