import { generateText } from "ai";
import { z } from "zod";
import { accountSettings, languageModelOf, type ModelAccount } from "./language-model";
import type { ConfiguredModel } from "./list-models";
import { providerFailure } from "./provider-failure";

const TIMEOUT_MS = 60_000;

const listSchema = z.union([
  z.object({ data: z.array(z.object({ id: z.string() })) }).transform(({ data }) => data.map(({ id }) => id)),
  z
    .object({ models: z.array(z.object({ name: z.string() })) })
    .transform(({ models }) => models.map(({ name }) => name.replace(/^models\//, ""))),
]);

function listRequest(account: ModelAccount): { url: string; headers: Record<string, string> } {
  const { baseURL, apiKey } = accountSettings(account);
  if (account.provider === "google")
    return { url: `${baseURL}/models?pageSize=1000`, headers: { "x-goog-api-key": apiKey } };
  if (account.provider !== "anthropic")
    return { url: `${baseURL}/models`, headers: { authorization: `Bearer ${apiKey}` } };
  return { url: `${baseURL}/models?limit=1000`, headers: { "x-api-key": apiKey, "anthropic-version": "2023-06-01" } };
}

/** The names of the models that an account can use. */
export async function discoverModels(account: ModelAccount): Promise<string[]> {
  try {
    const { url, headers } = listRequest(account);
    const response = await fetch(url, { headers, redirect: "error", signal: AbortSignal.timeout(TIMEOUT_MS) });
    const body = await response.json().catch(() => undefined);
    if (!response.ok) throw { status: response.status, message: body?.error?.message ?? response.statusText };
    const names = listSchema.safeParse(body).data;
    if (!names) throw new Error("its answer is not a list of models. The base URL usually ends in /v1");
    return names.sort();
  } catch (error) {
    throw providerFailure({ ...account, label: "The provider" }, error);
  }
}

type Tested = ModelAccount & Pick<ConfiguredModel, "model" | "label" | "capabilities">;

/** Asks a chat model for one word. Other models cost more to try, so they are only looked up in the provider's list. */
export async function testModel(model: Tested): Promise<{ ok: boolean; message: string }> {
  try {
    if (!model.capabilities.includes("chat")) {
      const ok = (await discoverModels(model)).includes(model.model);
      return { ok, message: `The provider answered, ${ok ? "and lists" : "but does not list"} ${model.model}.` };
    }
    const startedAt = performance.now();
    const prompt = "Reply with the one word OK.";
    await generateText({
      model: await languageModelOf(model),
      prompt,
      maxOutputTokens: 64,
      maxRetries: 0,
      timeout: TIMEOUT_MS,
    });
    return { ok: true, message: `${model.label} answered in ${Math.round(performance.now() - startedAt)} ms.` };
  } catch (error) {
    return { ok: false, message: providerFailure(model, error).message };
  }
}
