import type { Principal } from "@/lib/auth/principal";
import type { ModelCapability } from "@/lib/contract/model";
import { AppError } from "@/lib/errors";
import { listModels } from "@/lib/models/list-models";
import type { Services } from "@/lib/platform/services";
import type { Tool } from "./define-tool";
import { builtInTools, toolSources } from "./registry";

/** Why a tool is not offered, if it is not. */
async function unmetRequirement(
  services: Services,
  capabilities: ModelCapability[],
  { requires, whyUnavailable }: Tool,
) {
  if (requires?.artifacts && !services.config.Artifacts__Enabled) return "Files are switched off (Artifacts__Enabled).";
  if (requires?.capability && !capabilities.includes(requires.capability)) {
    return `No model has the capability "${requires.capability}". An admin can add one under Models.`;
  }
  return whyUnavailable?.(services);
}

async function gatherTools(services: Services, principal: Principal) {
  const [models, ...found] = await Promise.all([
    listModels(services),
    ...toolSources.map((source) => source(services, principal)),
  ]);
  const capabilities = models.flatMap((model) => model.capabilities);
  return Promise.all(
    [...builtInTools, ...found.flat()].map(async (tool) => ({
      tool,
      unmet: await unmetRequirement(services, capabilities, tool),
    })),
  );
}

/** The tools that this caller can use now. */
export async function listTools(services: Services, principal: Principal): Promise<Tool[]> {
  if (!principal.scopes.includes("tools")) return [];
  return (await gatherTools(services, principal)).flatMap(({ tool, unmet }) => (unmet ? [] : tool));
}

export async function requireTool(services: Services, principal: Principal, name: string): Promise<Tool> {
  const found = (await gatherTools(services, principal)).find(({ tool }) => tool.name === name);
  if (!found) throw new AppError("not_found", `You have no tool named "${name}". GET /api/tools lists yours.`);
  if (found.unmet) throw new AppError("not_found", `The tool ${name} is not offered. ${found.unmet}`);
  return found.tool;
}
