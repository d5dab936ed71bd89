import { generateKeyPairSync } from "node:crypto";
import { text } from "node:stream/consumers";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import Provider from "oidc-provider";
import { toNodeHandler } from "srvx/node";
import { startHttpServer } from "./http-server.ts";

const SCOPE = "notes:read";

// The provider's own sample page loads a font from the web.
const signInPage = `<!doctype html><title>Provider</title><link rel="icon" href="data:,">
<form method="post"><label>Account <input name="account"></label><button>Allow</button></form>`;

async function interact(provider, resource, request, response) {
  if (request.method === "GET") return response.setHeader("content-type", "text/html").end(signInPage);
  const accountId = new URLSearchParams(await text(request)).get("account");
  if (!accountId) return provider.interactionFinished(request, response, { error: "access_denied" });
  const { params } = await provider.interactionDetails(request, response);
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  grant.addResourceScope(resource, SCOPE);
  const result = { login: { accountId }, consent: { grantId: await grant.save() } };
  return provider.interactionFinished(request, response, result);
}

/**
 * An MCP server behind OAuth, with `oidc-provider` as its authorisation server: PKCE, an audience, and refresh tokens
 * that are good once. With `clients`, it registers none by itself. `issued` has every token that it gave out.
 */
export async function startHostedMcpServer({ clients } = {}) {
  const hosted = { issued: [], refreshes: 0, isTokenEndpointDown: false };
  const issuer = await startHttpServer((request, response) => {
    if (request.url === "/token" && hosted.isTokenEndpointDown) return response.writeHead(503).end();
    if (request.url.startsWith("/interaction/")) return interact(provider, hosted.url, request, response);
    return provider.callback()(request, response);
  });

  async function serve(request) {
    const metadataUrl = `${server.url}/about-sign-in`;
    if (request.url === metadataUrl)
      return Response.json({ resource: hosted.url, authorization_servers: [issuer.url] });
    const token = await provider.AccessToken.find(request.headers.get("authorization")?.slice(7) ?? "none");
    if (token?.aud !== hosted.url) {
      const challenge = `Bearer resource_metadata="${metadataUrl}", scope="${SCOPE}"`;
      return new Response(null, { status: 401, headers: { "www-authenticate": challenge } });
    }
    return createMcpHandler(() => {
      const mcp = new McpServer({ name: "notes", version: "1" });
      const description = `Says that you are ${token.accountId}.`;
      mcp.registerTool("whoami", { description }, () => ({ content: [{ type: "text", text: token.accountId }] }));
      return mcp;
    }).fetch(request);
  }
  const server = await startHttpServer(toNodeHandler(serve));
  hosted.url = `${server.url}/mcp`;

  const provider = new Provider(issuer.url, {
    clients,
    scopes: ["openid", "offline_access", SCOPE],
    features: {
      devInteractions: { enabled: false },
      registration: { enabled: !clients },
      revocation: { enabled: true, allowedPolicy: () => true },
      resourceIndicators: { getResourceServerInfo: () => ({ scope: SCOPE, accessTokenTTL: 600 }) },
    },
    findAccount: (_context, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    pkce: { required: () => true },
    rotateRefreshToken: true,
    jwks: { keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })] },
    cookies: { keys: ["made-up-cookie-key"] },
    ttl: { AccessToken: 600, Grant: 3600, Interaction: 600, RefreshToken: 3600, Session: 600 },
  });
  provider.on("grant.success", ({ body, oidc }) => {
    hosted.issued.push(body);
    if (oidc.params.grant_type === "refresh_token") hosted.refreshes++;
  });
  return Object.assign(hosted, { provider, close: () => Promise.all([issuer.close(), server.close()]) });
}

/** Goes through the authorisation server's pages as a browser does, and gives the query that it comes back with. */
export async function authorise(startUrl, account) {
  const jar = new Map();
  let url = new URL(startUrl);
  for (const { origin } = url; url.origin === origin; ) {
    const form = url.pathname.startsWith("/interaction/") && { method: "POST", body: new URLSearchParams({ account }) };
    const cookie = [...jar].map((pair) => pair.join("=")).join("; ");
    const response = await fetch(url, { ...form, headers: { cookie }, redirect: "manual" });
    for (const line of response.headers.getSetCookie()) jar.set(.../^([^=]+)=([^;]*)/.exec(line).slice(1));
    if (!response.headers.has("location")) throw new Error(`${response.status} at ${url}: ${await response.text()}`);
    url = new URL(response.headers.get("location"), url);
  }
  return Object.fromEntries(url.searchParams);
}
