import { useApi } from "@/lib/client/use-api";
import { usePreference } from "@/lib/client/use-preference";
import { reasoningEfforts } from "@/lib/contract/reasoning-effort";

/** The models that can chat (undefined while they load), the one that this browser uses, and how hard it is to think. */
export function useChatModel() {
  const { data } = useApi("/api/models");
  const [chosenId, choose] = usePreference("vitrine.model");
  const [chosenEffort, chooseEffort] = usePreference("vitrine.reasoningEffort");
  const models = data?.models.filter(({ capabilities }) => capabilities.includes("chat"));
  const model = models?.find(({ id }) => id === chosenId) ?? models?.find(({ isDefault }) => isDefault) ?? models?.[0];
  const effort = model?.hasReasoningEffort ? reasoningEfforts.find((known) => known === chosenEffort) : undefined;
  return { models, model, choose, effort, chooseEffort };
}
