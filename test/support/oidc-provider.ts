import { generateKeyPairSync } from "node:crypto";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";
import { apiClient } from "./api-client.ts";
import { startHttpServer } from "./http-server.ts";

const client = { client_id: "vitrine", client_secret: "made-up-client-secret" };

// The provider's own sample page loads a font from the web.
const signInPage = `<!doctype html><title>Provider</title><link rel="icon" href="data:,">
<form method="post"><label>Subject <input name="subject"></label><button>Continue</button></form>`;

async function interact(provider, request, response) {
  if (request.method === "GET") return response.setHeader("content-type", "text/html").end(signInPage);
  const accountId = new URLSearchParams(await text(request)).get("subject");
  if (!accountId) return provider.interactionFinished(request, response, { error: "access_denied" });
  const grant = new provider.Grant({ accountId, clientId: client.client_id });
  grant.addOIDCScope("openid email profile");
  const result = { login: { accountId }, consent: { grantId: await grant.save() } };
  return provider.interactionFinished(request, response, result);
}

/** The `oidc-provider` package on loopback. `claims` holds what it says of each subject; `admit` registers a server. */
export async function startOidcProvider() {
  const claims = {};
  let provider;
  const server = await startHttpServer((request, response) =>
    request.url.startsWith("/interaction/")
      ? interact(provider, request, response)
      : provider.callback()(request, response),
  );
  const key = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" });
  return {
    ...server,
    claims,
    env: {
      Oidc__Issuer: server.url,
      Oidc__ClientId: client.client_id,
      Oidc__ClientSecret: client.client_secret,
      Oidc__Name: "Acme ID",
    },
    admit(appUrl) {
      provider = new Provider(server.url, {
        clients: [{ ...client, redirect_uris: [`${appUrl}/api/auth/callback/oidc`] }],
        claims: { email: ["email", "email_verified"], profile: ["name"] },
        findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub, ...claims[sub] }) }),
        features: { devInteractions: { enabled: false } },
        pkce: { required: () => true },
        jwks: { keys: [key] },
        cookies: { keys: ["made-up-cookie-key"] },
        ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      });
    },
  };
}

/** Goes through the code flow as a browser does. Gives a client with the cookies, and the page where it ended. */
export async function signInThroughOidc(appUrl, subject) {
  const jar = new Map();
  const cookie = () => [...jar].map((pair) => pair.join("=")).join("; ");
  async function visit(url, form) {
    const post = form && { method: "POST", body: new URLSearchParams(form) };
    const response = await fetch(url, { ...post, headers: { cookie: cookie() }, redirect: "manual" });
    for (const line of response.headers.getSetCookie()) jar.set(.../^([^=]+)=([^;]*)/.exec(line).slice(1));
    return response;
  }

  let url = new URL("/api/auth/signin/oidc", appUrl);
  let form = { ...(await (await visit(`${appUrl}/api/auth/csrf`)).json()), callbackUrl: "/library" };
  while (url.origin !== appUrl || url.pathname.startsWith("/api/")) {
    const response = await visit(url, form);
    if (!response.headers.has("location")) throw new Error(`${response.status} at ${url}: ${await response.text()}`);
    url = new URL(response.headers.get("location"), url);
    form = url.pathname.startsWith("/interaction/") ? { subject } : undefined;
  }
  return { ...apiClient(appUrl, { cookie: cookie() }), page: url.pathname + url.search };
}
