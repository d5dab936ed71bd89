import { type ConfiguredModel, environmentModels, listModels } from "@/lib/models/list-models";
import { testModel } from "@/lib/models/test-model";
import type { Config } from "@/lib/platform/config";
import { type Finding, fail, type Installed, ok, reasonOf, warn } from "./finding";

const canChat = ({ capabilities }: ConfiguredModel) => capabilities.includes("chat");

async function checkModel(model: ConfiguredModel) {
  const tested = await testModel(model).catch((error) => ({ ok: false, message: reasonOf(error) }));
  const message = tested.message.startsWith(model.label) ? tested.message : `${model.label}: ${tested.message}`;
  if (tested.ok) return ok(message);
  // Other models are only looked up in a list, which some servers lack or keep short.
  return canChat(model) ? fail(message) : warn(message);
}

export async function checkModels(config: Config, installed?: Installed): Promise<Finding[]> {
  const models = installed ? await listModels(installed) : environmentModels(config);
  const findings = await Promise.all(models.map(checkModel));
  if (models.some(canChat)) return findings;
  return [warn("No chat model is set up. Add one under Models, or set OPENAI_API_KEY."), ...findings];
}
