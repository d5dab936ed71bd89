import { z } from "zod";
import type { AgentRow } from "@/db/schema/agents";
import { cancelWaitingTask } from "@/lib/agents/agent-threads";
import { callAgent } from "@/lib/agents/call-agent";
import { resumeTask } from "@/lib/agents/resume-task";
import type { AgentTask } from "@/lib/agents/task-credential";
import { withoutLinks } from "@/lib/artifacts/links/link-text";
import { requireScope } from "@/lib/auth/principal";
import { agentToolName } from "@/lib/contract/agent-tool-name";
import { MAX_MESSAGE_CHARACTERS } from "@/lib/contract/conversation";
import type { Tool, ToolContext } from "../define-tool";
import type { OutsideTool } from "./outside-tool";

const MAX_DESCRIPTION_CHARACTERS = 4000;

const input = z.object({
  message: z.string().max(MAX_MESSAGE_CHARACTERS).describe("What to do, or the answer to the agent's question."),
  artifactIds: z.array(z.string().max(2000)).max(100).optional().describe("The files to work on, by id."),
  params: z.record(z.string(), z.unknown()).optional().describe("Settings that the agent's skills name."),
  cancel: z.boolean().optional().describe("Gives up the task that is waiting for an answer, and sends nothing."),
});

function describe({ name, card }: AgentRow) {
  const skills = (card?.skills ?? []).map((skill) => `- ${skill.name}: ${skill.description}`);
  const about = [card?.description || `The specialist agent ${name}.`, ...skills].join("\n");
  return (
    `${about.slice(0, MAX_DESCRIPTION_CHARACTERS)}\n` +
    "If the result's `state` is input-required, put its question to the user, then call again with their answer."
  );
}

const watcherOf = ({ signal, progress, onSaved, inReply }: ToolContext) => ({
  ...inReply,
  signal,
  onProgress: progress,
  onResult: onSaved,
});

export const agentTool = (agent: AgentRow): OutsideTool<typeof input> => ({
  name: agentToolName(agent.name),
  title: `Ask @${agent.name}`,
  description: describe(agent),
  input,
  requires: { artifacts: true },
  recipient: `the agent @${agent.name}`,
  filesOf: ({ artifactIds = [] }) => artifactIds,
  replyText: ({ text }) => String(text ?? ""),
  async run({ message, artifactIds = [], params = {}, cancel }, context) {
    const { services, principal, conversation, signal } = context;
    requireScope(principal, "write");
    const conversationId = conversation?.id ?? null;
    if (cancel) {
      const wasWaiting = await cancelWaitingTask(services, { agent, conversationId }, signal);
      return { text: wasWaiting ? "The task is cancelled." : "No task was waiting.", artifacts: [] };
    }
    const named = await Promise.all(artifactIds.map((reference) => context.input(reference)));
    return callAgent(services, {
      ...withoutLinks({ message, params }),
      ...watcherOf(context),
      agent,
      principal,
      conversationId,
      inputs: [...new Map(named.map((artifact) => [artifact.id, artifact])).values()],
    });
  },
});

/** Stands in for the call that began a task which this process has taken over. */
export const resumedAgentTool = (task: AgentTask): Tool => ({
  ...agentTool(task.agent),
  input: z.object({}),
  run: (_input, context) => resumeTask(context.services, task, watcherOf(context)),
});
