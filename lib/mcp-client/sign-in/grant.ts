import type {
  OAuthClientProvider,
  OAuthDiscoveryState,
  StoredOAuthClientInformation,
  StoredOAuthTokens,
} from "@modelcontextprotocol/client";
import { and, eq } from "drizzle-orm";
import { type McpSignInRow, mcpSignIns } from "@/db/schema/mcp";
import { MCP_SIGN_IN_PAGE } from "@/lib/contract/mcp-sign-in-page";
import { decryptSecret, encryptSecret } from "@/lib/platform/secrets";
import type { Services } from "@/lib/platform/services";

/** All that is known of one sign-in. It is stored encrypted, as a whole. */
export type Grant = {
  discovery: OAuthDiscoveryState;
  scope?: string;
  client?: StoredOAuthClientInformation;
  /** The audience that the tokens were asked for. */
  resource?: string;
  codeVerifier?: string;
  tokens?: StoredOAuthTokens;
  /** When the attempt, or once there are tokens the access token, runs out. */
  expiresAtMs?: number;
};

export const sealGrant = ({ secrets }: Services, grant: Grant) => encryptSecret(secrets, JSON.stringify(grant));
export const openGrant = ({ secrets }: Services, sealed: string): Grant => JSON.parse(decryptSecret(secrets, sealed));

export const signInOf = ({ userId, serverId }: Pick<McpSignInRow, "userId" | "serverId">) =>
  and(eq(mcpSignIns.userId, userId), eq(mcpSignIns.serverId, serverId));

export function withTokens({ now }: Services, grant: Grant, tokens: StoredOAuthTokens): Grant {
  // Nine tenths, so that a token does not run out on its way to the server.
  const expiresAtMs = tokens.expires_in ? now().getTime() + tokens.expires_in * 900 : undefined;
  return { ...grant, codeVerifier: undefined, tokens, expiresAtMs };
}

/** Lets the SDK's `auth` read and fill in a grant. */
export function providerOf(services: Services, grant: Grant, redirect?: { state: string; to(url: URL): void }) {
  const redirectUrl = services.baseUrl + MCP_SIGN_IN_PAGE;
  return {
    redirectUrl,
    clientMetadata: {
      client_name: "Vitrine",
      redirect_uris: [redirectUrl],
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
      token_endpoint_auth_method: "none",
    },
    state: () => redirect?.state ?? "",
    redirectToAuthorization: (url) => redirect?.to(url),
    discoveryState: () => grant.discovery,
    saveDiscoveryState: (discovery) => void Object.assign(grant, { discovery }),
    clientInformation: () => grant.client,
    saveClientInformation: (client) => void Object.assign(grant, { client }),
    saveResourceUrl: (resource) => void Object.assign(grant, { resource }),
    codeVerifier: () => grant.codeVerifier ?? "",
    saveCodeVerifier: (codeVerifier) => void Object.assign(grant, { codeVerifier }),
    tokens: () => undefined,
    saveTokens: (tokens) => void Object.assign(grant, withTokens(services, grant, tokens)),
  } satisfies OAuthClientProvider;
}
