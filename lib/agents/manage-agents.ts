import { asc, eq, sql } from "drizzle-orm";
import { type AgentRow, agents } from "@/db/schema/agents";
import type { AdminAgent, AgentSettings } from "@/lib/contract/agent";
import { AppError } from "@/lib/errors";
import { decryptSecret, encryptSecret } from "@/lib/platform/secrets";
import type { Services } from "@/lib/platform/services";
import { connectAgent } from "./a2a/connect-agent";
import { healthOf } from "./health";

export const listAgents = ({ db }: Services) => db.select().from(agents).orderBy(asc(agents.name));

export function presentAgent({ encryptedToken, createdAt, ...agent }: AgentRow): AdminAgent {
  return { ...agent, hasToken: encryptedToken !== null };
}

export async function findAgentByName({ db }: Services, name: string): Promise<AgentRow | undefined> {
  const [agent] = await db.select().from(agents).where(sql`lower(${agents.name}) = ${name.toLowerCase()}`);
  return agent;
}

export async function requireAgent({ db }: Services, id: string): Promise<AgentRow> {
  const [agent] = await db.select().from(agents).where(eq(agents.id, id));
  if (!agent) throw new AppError("not_found", "There is no such agent. It may have been removed.");
  return agent;
}

/** Reads the agent's card, and records it with the agent's health. */
export async function reachAgent(services: Services, agent: AgentRow, signal?: AbortSignal) {
  const record = (changes: Partial<AgentRow>) => services.db.update(agents).set(changes).where(eq(agents.id, agent.id));
  try {
    const token = agent.encryptedToken ? decryptSecret(services.secrets, agent.encryptedToken) : undefined;
    const connection = await connectAgent({ url: agent.url, token }, signal);
    await record({ card: connection.card, health: healthOf(services) });
    return connection;
  } catch (error) {
    signal?.throwIfAborted();
    await record({ health: healthOf(services, error) });
    throw error;
  }
}

/** A failure shows in the agent's health. */
export async function checkAgent(services: Services, id: string): Promise<AgentRow> {
  await reachAgent(services, await requireAgent(services, id)).catch(() => {});
  return requireAgent(services, id);
}

function columnsOf<Settings extends Partial<AgentSettings>>({ secrets }: Services, { token, ...settings }: Settings) {
  return { ...settings, ...(token !== undefined && { encryptedToken: token ? encryptSecret(secrets, token) : null }) };
}

const nameTaken = (name: string) => new AppError("conflict", `There is already an agent named ${name}.`);

export async function addAgent(services: Services, settings: AgentSettings): Promise<AgentRow> {
  const [added] = await services.db
    .insert(agents)
    .values({ ...columnsOf(services, settings), health: healthOf(services) })
    .onConflictDoNothing()
    .returning();
  if (!added) throw nameTaken(settings.name);
  return checkAgent(services, added.id);
}

export async function changeAgent(services: Services, id: string, changes: Partial<AgentSettings>): Promise<AgentRow> {
  const namesake = changes.name && (await findAgentByName(services, changes.name));
  if (namesake && namesake.id !== id) throw nameTaken(namesake.name);
  await services.db
    .update(agents)
    .set({ id, ...columnsOf(services, changes) })
    .where(eq(agents.id, id));
  return changes.url || changes.token !== undefined ? checkAgent(services, id) : requireAgent(services, id);
}

export async function removeAgent(services: Services, id: string): Promise<AgentRow> {
  const agent = await requireAgent(services, id);
  await services.db.delete(agents).where(eq(agents.id, id));
  return agent;
}

/** Adds the agents of `Agents__Register`. Those that exist keep their settings, but for the URL. */
export async function registerConfiguredAgents(services: Services) {
  for (const settings of services.config.Agents__Register) {
    await services.db
      .insert(agents)
      .values({ ...settings, health: healthOf(services) })
      .onConflictDoNothing();
    const agent = await findAgentByName(services, settings.name);
    if (!agent) continue;
    await services.db.update(agents).set({ url: settings.url }).where(eq(agents.id, agent.id));
    services.background.run("Checking an agent", () => checkAgent(services, agent.id));
  }
}
