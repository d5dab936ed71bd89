import { A2A_PROTOCOL_VERSION, A2A_VERSION_HEADER, AGENT_CARD_PATH, AgentCard } from "@a2a-js/sdk";
import {
  type Client,
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
  RestTransportFactory,
} from "@a2a-js/sdk/client";
import type { AgentCardSummary } from "../../contract/agent";
import { AppError, isAppError } from "../../errors";
import { agentFetch } from "./agent-fetch";

const CARD_TIMEOUT_MS = 10_000;
const MAX_CARD_BYTES = 1024 * 1024;
const THIS_MACHINE = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const legacyCompat = { enabled: true };

export type AgentAddress = { url: string; token?: string | undefined };
export type AgentConnection = { client: Client; card: AgentCardSummary };

/** Reads an agent's card and picks a transport from it. `url` is the agent's base address, or that of its card. */
export async function connectAgent({ url, token }: AgentAddress, signal?: AbortSignal): Promise<AgentConnection> {
  const timeout = AbortSignal.timeout(CARD_TIMEOUT_MS);
  try {
    const card = await fetchCard({ url, token }, signal ? AbortSignal.any([signal, timeout]) : timeout);
    for (const entry of card.supportedInterfaces) entry.url = reachableEndpoint(entry.url, url);
    card.supportedInterfaces = card.supportedInterfaces.filter((entry) => entry.url);

    const options = { fetchImpl: agentFetch(credentialHeaders(token, card)), legacyCompat };
    const transports = [new JsonRpcTransportFactory(options), new RestTransportFactory(options)];
    const cardResolver = { resolve: async () => card };
    const client = await new ClientFactory({ transports, cardResolver }).createFromAgentCard(card).catch((cause) => {
      const message = "its card offers no JSON-RPC or HTTP+JSON endpoint on this host or over HTTPS.";
      throw new AppError("provider_failed", message, { cause });
    });
    return { client, card: summarise(card, client.protocolVersion) };
  } catch (cause) {
    const known = isAppError(cause) ? cause.message : "its agent card is not valid A2A.";
    const reason = timeout.aborted ? `it sent no agent card within ${CARD_TIMEOUT_MS / 1000} seconds.` : known;
    throw new AppError("provider_failed", `The agent is not available: ${reason}`, { cause });
  }
}

async function fetchCard({ url, token }: AgentAddress, signal: AbortSignal): Promise<AgentCard> {
  const base = url.endsWith("/") ? url : `${url}/`;
  const places = new URL(url).pathname.endsWith(".json")
    ? [url]
    : [AGENT_CARD_PATH, `/${AGENT_CARD_PATH}`, ".well-known/agent.json"].map((path) => new URL(path, base).href);
  const get = agentFetch(credentialHeaders(token), MAX_CARD_BYTES);

  for (const place of new Set(places)) {
    const response = await get(place, { headers: { [A2A_VERSION_HEADER]: A2A_PROTOCOL_VERSION }, signal });
    if (response.ok) return parseCard(await response.json());
    await response.body?.cancel();
  }
  throw new AppError("provider_failed", `there is no agent card at ${places[0]}.`);
}

function parseCard(json: Record<string, unknown>): AgentCard {
  if (Array.isArray(json.supportedInterfaces)) return AgentCard.fromJSON(json);
  if (typeof json.url !== "string") throw new Error("The card names no endpoint");
  // Cards in the wild leave out lists that 0.3 requires, and that nothing here reads.
  const defaults = { description: "", capabilities: {}, defaultInputModes: [], defaultOutputModes: [], skills: [] };
  return new DefaultAgentCardResolver({ legacyCompat }).normalizeAgentCard({ ...defaults, ...json });
}

/** Empty when the endpoint may not be used: a card must not point the server at other machines of its network. */
function reachableEndpoint(advertised: string, registered: string): string {
  const home = new URL(registered);
  const endpoint = URL.parse(advertised, home);
  if (!endpoint) return "";
  if (endpoint.hostname === home.hostname) return endpoint.href;
  // An agent in a container advertises the address that it listens on, not the one that reaches it.
  if (THIS_MACHINE.test(endpoint.hostname)) return home.origin + endpoint.pathname + endpoint.search;
  return endpoint.protocol === "https:" ? endpoint.href : "";
}

function credentialHeaders(token: string | undefined, card?: AgentCard): Record<string, string> {
  if (!token) return {};
  for (const { scheme } of Object.values(card?.securitySchemes ?? {})) {
    if (scheme?.$case === "apiKeySecurityScheme" && scheme.value.location === "header") {
      return { authorization: `Bearer ${token}`, [scheme.value.name.toLowerCase()]: token };
    }
  }
  return { authorization: `Bearer ${token}` };
}

function summarise(card: AgentCard, protocolVersion: string): AgentCardSummary {
  const clip = (text: unknown, length: number) => String(text ?? "").slice(0, length);
  return {
    name: clip(card.name, 200),
    description: clip(card.description, 2000),
    version: clip(card.version, 100),
    protocolVersion,
    streaming: card.capabilities?.streaming === true,
    skills: card.skills.slice(0, 50).map((skill) => ({
      name: clip(skill.name || skill.id, 200),
      description: clip(skill.description, 1000),
      examples: (skill.examples ?? []).slice(0, 5).map((example) => clip(example, 300)),
    })),
  };
}
