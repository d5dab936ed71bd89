import { mcpServers } from "@/db/schema/mcp";
import { testModel } from "@/lib/chat/test-model";
import { switchesOf } from "@/lib/mcp-client/known-servers";
import type { ConfiguredModel } from "@/lib/models/account";
import { environmentModels } from "@/lib/models/environment-models";
import { listModels } from "@/lib/models/list-models";
import type { Config } from "@/lib/platform/config";
import type { Tool } from "@/lib/tools/define-tool";
import { mcpTool } from "@/lib/tools/outside/mcp-tool";
import { builtInTools } from "@/lib/tools/registry";
import { type Finding, fail, type Installed, ok, warn } from "./finding";

const canChat = ({ capabilities }: ConfiguredModel) => capabilities.includes("chat");

/** Ours, and those that the MCP servers last listed. */
async function knownTools(installed?: Installed): Promise<Tool[]> {
  const servers = (await installed?.db.select().from(mcpServers)) ?? [];
  const added = servers.flatMap((server) =>
    server.tools.filter(({ name }) => switchesOf(server, name).enabled).map((tool) => mcpTool(server, tool)),
  );
  return [...builtInTools, ...added];
}

async function checkModel(config: Config, model: ConfiguredModel, tools: Tool[]): Promise<Finding[]> {
  const tested = await testModel(config, model, tools);
  const named = (message: string) => (message.startsWith(model.label) ? message : `${model.label}: ${message}`);
  // Other models are only looked up in a list, which some servers lack or keep short.
  const outcome = tested.ok ? ok : canChat(model) ? fail : warn;
  return [outcome(named(tested.message)), ...tested.warnings.map((warning) => warn(named(warning)))];
}

export async function checkModels(config: Config, installed?: Installed): Promise<Finding[]> {
  const models = await (installed ? listModels(installed) : environmentModels(config));
  const tools = await knownTools(installed);
  const findings: Finding[] = [];
  // One at a time, since a local server has room for one model.
  for (const model of models) findings.push(...(await checkModel(config, model, tools)));
  if (models.some(canChat)) return findings;
  return [warn("No chat model is set up. Add one under Models, or set OPENAI_API_KEY."), ...findings];
}
