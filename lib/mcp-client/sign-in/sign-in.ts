import { auth, OAuthError } from "@modelcontextprotocol/client";
import { and, eq, ne } from "drizzle-orm";
import { type McpServerRow, mcpSignIns } from "@/db/schema/mcp";
import type { Principal } from "@/lib/auth/principal";
import type { McpSignInAnswer } from "@/lib/contract/mcp";
import { AppError, isAppError } from "@/lib/errors";
import { hashToken, randomToken } from "@/lib/platform/secrets";
import type { Services } from "@/lib/platform/services";
import { checkMcpServer } from "../check-server";
import { oauthSettingsOf, requireMcpServer } from "../known-servers";
import { discoverSignIn, fetchFor } from "./discover-sign-in";
import { type Grant, openGrant, providerOf, sealGrant, signInOf } from "./grant";
import { endSignIns } from "./revoke-grant";

const ATTEMPT_MS = 15 * 60_000;

function failure({ name }: McpServerRow, cause: unknown) {
  const reason = cause instanceof OAuthError ? `it answered ${cause.code}. ${cause.message}` : Object(cause).message;
  const code = isAppError(cause) ? cause.code : "provider_failed";
  return new AppError(code, `Signing in to ${name} failed: ${String(reason).slice(0, 500)}`, { cause });
}

async function prepare(services: Services, server: McpServerRow, serverUrl: string, state: string) {
  const found = await discoverSignIn(services, serverUrl);
  if (!found) throw new Error("it offers no OAuth sign-in.");
  const { clientId, clientSecret, scope = found.scope } = oauthSettingsOf(services, server) ?? {};
  const { issuer, registration_endpoint } = found.discovery.authorizationServerMetadata ?? {};
  if (!clientId && !registration_endpoint) {
    throw new Error("it does not register clients by itself. An admin must enter a client id under MCP servers.");
  }
  const client = clientId ? { client_id: clientId, client_secret: clientSecret || undefined, issuer } : undefined;
  const grant: Grant = { ...found, scope, client, expiresAtMs: services.now().getTime() + ATTEMPT_MS };
  let url = "";
  const provider = providerOf(services, grant, { state, to: ({ href }) => (url = href) });
  await auth(provider, { serverUrl, scope, fetchFn: fetchFor(services, serverUrl) });
  if (!/^https?:/.test(url)) throw new Error("its sign-in page is not a web address.");
  return { url, grant };
}

/** Gives the page at which the person signs in. A sign-in that they have already holds until this one is finished. */
export async function beginSignIn(services: Services, { userId }: Principal, serverId: string) {
  const server = await requireMcpServer(services, serverId);
  if (!server.needsSignIn || !server.url) throw new AppError("conflict", `${server.name} needs no sign-in.`);
  const state = randomToken();
  const { url, grant } = await prepare(services, server, server.url, state).catch((cause) => {
    throw failure(server, cause);
  });
  await endSignIns(services, and(signInOf({ userId, serverId }), ne(mcpSignIns.url, server.url)));
  const attempt = { stateHash: hashToken(state), encryptedAttempt: sealGrant(services, grant) };
  await services.db
    .insert(mcpSignIns)
    .values({ userId, serverId, url: server.url, ...attempt })
    .onConflictDoUpdate({ target: [mcpSignIns.userId, mcpSignIns.serverId], set: attempt });
  return { url };
}

/** Only whoever began an attempt can finish it, once: else a link sent to a colleague would hand over their account. */
export async function finishSignIn(services: Services, principal: Principal, answer: McpSignInAnswer) {
  const { db, now } = services;
  const [signIn] = await db
    .update(mcpSignIns)
    .set({ stateHash: null })
    .where(and(eq(mcpSignIns.userId, principal.userId), eq(mcpSignIns.stateHash, hashToken(answer.state))))
    .returning();
  const grant = signIn?.encryptedAttempt ? openGrant(services, signIn.encryptedAttempt) : undefined;
  if (!signIn || !grant || (grant.expiresAtMs ?? 0) < now().getTime()) {
    throw new AppError("not_found", "This sign-in was not begun here, or took over 15 minutes. Begin it again.");
  }
  const server = await requireMcpServer(services, signIn.serverId);
  if (!answer.code)
    throw new AppError("forbidden", `${server.name} did not let you in (${answer.error ?? "no code"}).`);

  const exchange = { serverUrl: signIn.url, authorizationCode: answer.code, iss: answer.iss, scope: grant.scope };
  await auth(providerOf(services, grant), { ...exchange, fetchFn: fetchFor(services, signIn.url) }).catch((cause) => {
    throw failure(server, cause);
  });
  await db
    .update(mcpSignIns)
    .set({
      encryptedGrant: sealGrant(services, grant),
      encryptedAttempt: null,
      signedInAt: now(),
      leaseExpiresAt: null,
    })
    .where(signInOf(signIn));
  return checkMcpServer(services, server.id, principal);
}
