import type { FoundModel } from "@/lib/contract/model";
import { accountSettings, type ModelAccount } from "../account";
import { patientFetch } from "../patient-fetch";
import { providerFailure } from "../provider-failure";
import { capabilitiesByName, describeEntry, modelListSchema } from "./listed-model";
import type { AskServer, ServerKind } from "./server-kind";
import { serverKinds } from "./server-kinds";

const TIMEOUT_MS = 10_000;

export const defaultChatModels = {
  openai: "gpt-6.2-sol",
  anthropic: "claude-sonnet-5-5",
  google: "gemini-flash-latest",
};

export type Discovery = {
  /** With `/v1` added, if the models were found only there. */
  baseUrl: string | null;
  server?: ServerKind;
  /** The best choice for chat is first. */
  models: FoundModel[];
};

function headersOf(account: ModelAccount): Record<string, string> {
  const { apiKey } = accountSettings(account);
  if (account.provider === "google") return { "x-goog-api-key": apiKey };
  if (account.provider === "anthropic") return { "x-api-key": apiKey, "anthropic-version": "2023-06-01" };
  return { authorization: `Bearer ${apiKey}` };
}

export function serverAsker(account: ModelAccount, signal: AbortSignal): AskServer {
  const root = accountSettings(account).baseURL.replace(/\/v1$/, "");
  const headers = { ...headersOf(account), "content-type": "application/json" };
  return async (path, body) => {
    const request = body && { method: "POST", body: JSON.stringify(body) };
    const response = await patientFetch(root + path, { ...request, headers, signal, redirect: "manual" });
    const answer = await response.json().catch(() => undefined);
    return response.ok ? answer : undefined;
  };
}

async function fetchList(account: ModelAccount, signal: AbortSignal) {
  const query = { google: "?pageSize=1000", anthropic: "?limit=1000" }[account.provider as string] ?? "";
  const url = `${accountSettings(account).baseURL}/models${query}`;
  const response = await fetch(url, { headers: headersOf(account), redirect: "error", signal });
  const body = await response.json().catch(() => undefined);
  if (response.ok || response.status === 404) return modelListSchema.safeParse(body).data;
  throw { status: response.status, message: body?.error?.message ?? response.statusText };
}

/** People give a server's bare address, at which llama.cpp lists its models too, so `/v1` is tried first. */
async function findList(given: ModelAccount, signal: AbortSignal) {
  const isBare = given.baseUrl && given.provider === "openai-compatible" && new URL(given.baseUrl).pathname === "/";
  const accounts = isBare ? [{ ...given, baseUrl: new URL("/v1", given.baseUrl ?? "").href }, given] : [given];
  for (const account of accounts) {
    const entries = await fetchList(account, signal);
    if (entries) return { account, entries };
  }
  throw { status: 404, message: "there is no list of models at this address. A base URL usually ends in /v1" };
}

function rankOf({ name, capabilities }: FoundModel) {
  if (Object.values(defaultChatModels).includes(name)) return 0;
  return capabilities.includes("tools") ? 1 : capabilities.includes("chat") ? 2 : 3;
}

/** The models that an account can use, with what they can do. It loads none of them. */
export async function discoverModels(given: ModelAccount): Promise<Discovery> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const { account, entries } = await findList(given, signal);
    const ask = serverAsker(account, signal);
    let server: ServerKind | undefined;
    for (const kind of account.provider === "openai-compatible" ? serverKinds : []) {
      if (!server && (await Promise.resolve(kind.recognises(entries[0]?.owned_by, ask)).catch(() => false)))
        server = kind;
    }
    const listed = entries.map(describeEntry).filter(({ name }) => name);
    const names = listed.map(({ name }) => name);
    const told = (await server?.describe?.(names, ask)) ?? [];
    const models = listed.map((model, index) => ({
      name: model.name,
      capabilities: capabilitiesByName(model.name) ?? told[index]?.capabilities ?? model.capabilities,
      contextTokens: told[index]?.contextTokens ?? model.contextTokens,
    }));
    return { baseUrl: account.baseUrl, server, models: models.sort((a, b) => rankOf(a) - rankOf(b)) };
  } catch (error) {
    throw providerFailure({ ...given, label: "The provider" }, error);
  }
}
