import { useApi } from "@/lib/client/use-api";
import { usePreference } from "@/lib/client/use-preference";

/** The models that can chat (undefined while they load), and the one that this browser uses. */
export function useChatModel() {
  const { data } = useApi("/api/models");
  const [chosenId, choose] = usePreference("vitrine.model");
  const models = data?.models.filter(({ capabilities }) => capabilities.includes("chat"));
  const model = models?.find(({ id }) => id === chosenId) ?? models?.find(({ isDefault }) => isDefault) ?? models?.[0];
  return { models, model, choose };
}
