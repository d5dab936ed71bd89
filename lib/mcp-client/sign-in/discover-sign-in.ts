import { discoverOAuthServerInfo, extractWWWAuthenticateParams } from "@modelcontextprotocol/client";
import type { Services } from "@/lib/platform/services";
import { oauthFetch } from "./oauth-fetch";

export const fetchFor = ({ config }: Services, serverUrl: string) =>
  oauthFetch({ serverUrl, allowedPrivateHosts: config.Artifacts__AllowedPrivateHosts });

/** A server says where to sign in, and for which scopes, when it refuses a request. An SSE server refuses only a GET. */
async function readChallenge(send: ReturnType<typeof oauthFetch>, serverUrl: string) {
  const headers = { accept: "application/json, text/event-stream", "content-type": "application/json" };
  for (const body of [JSON.stringify({ jsonrpc: "2.0", id: 0, method: "ping" }), undefined]) {
    const response = await send(serverUrl, { method: body ? "POST" : "GET", headers, body });
    await response.body?.cancel();
    if (response.status === 401) return extractWWWAuthenticateParams(response);
  }
  return {};
}

/** Undefined for a server that offers no OAuth sign-in. */
export async function discoverSignIn(services: Services, serverUrl: string) {
  const fetchFn = fetchFor(services, serverUrl);
  const { resourceMetadataUrl, scope } = await readChallenge(fetchFn, serverUrl);
  const discovery = await discoverOAuthServerInfo(serverUrl, { resourceMetadataUrl, fetchFn });
  return discovery.authorizationServerMetadata && { discovery, scope };
}
