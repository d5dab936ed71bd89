const AGENT_TOOL_PREFIX = "agent__";

export const agentToolName = (agentName: string) => AGENT_TOOL_PREFIX + agentName;

export const agentNameOf = (toolName: string) =>
  toolName.startsWith(AGENT_TOOL_PREFIX) ? toolName.slice(AGENT_TOOL_PREFIX.length) : undefined;
