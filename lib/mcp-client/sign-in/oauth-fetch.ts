import { lookup } from "node:dns/promises";
import { peerFetch } from "@/lib/agents/a2a/agent-fetch";
import { AppError } from "@/lib/errors";
import { isListedHost, isPublicAddress } from "@/lib/resolver/address-rules";

const TIMEOUT_MS = 15_000;
const MAX_RESPONSE_BYTES = 1024 * 1024;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

type Rules = { serverUrl: string; allowedPrivateHosts: readonly string[] };
type Resolve = (host: string) => Promise<{ address: string }[]>;

/** An MCP server names its authorisation server itself, and must not thereby reach into this server's network. */
export async function requireReachable(url: URL, { serverUrl, allowedPrivateHosts }: Rules, resolve: Resolve) {
  const hosts = [url.hostname, new URL(serverUrl).hostname];
  if (hosts[0] === hosts[1] || hosts.every((host) => LOOPBACK.test(host))) return;
  if (isListedHost(url, allowedPrivateHosts)) return;
  // Over HTTPS, a name that resolves differently a moment later leads only to a certificate that does not match.
  const found = url.protocol === "https:" ? await resolve(url.hostname.replace(/^\[|\]$/g, "")) : [];
  if (found.length > 0 && found.every(({ address }) => isPublicAddress(address))) return;
  throw new AppError(
    "provider_failed",
    `its sign-in is at ${url.host}, which is not a public HTTPS address. An admin can list it in Artifacts__AllowedPrivateHosts.`,
  );
}

/** The `fetch` for discovery, registration and tokens. It carries none of the MCP server's own headers. */
export function oauthFetch(rules: Rules) {
  const send = peerFetch({}, MAX_RESPONSE_BYTES);
  return async (url: string | URL, init?: RequestInit) => {
    await requireReachable(new URL(url), rules, (host) => lookup(host, { all: true }).catch(() => []));
    return send(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });
  };
}
