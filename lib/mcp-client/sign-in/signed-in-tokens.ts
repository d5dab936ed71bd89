import { type AuthProvider, OAuthError, refreshAuthorization } from "@modelcontextprotocol/client";
import { and, eq, isNull, or } from "drizzle-orm";
import { type McpSignInRow, mcpSignIns } from "@/db/schema/mcp";
import { AppError } from "@/lib/errors";
import { defineLease, doOnce } from "@/lib/platform/lease";
import type { Services } from "@/lib/platform/services";
import { fetchFor } from "./discover-sign-in";
import { type Grant, openGrant, sealGrant, signInOf, withTokens } from "./grant";

/** Longer than a request to the authorisation server may take, so it needs no renewing. */
const lease = defineLease(mcpSignIns, "leaseExpiresAt", { seconds: 30 });
const FINAL_REFUSALS = ["invalid_grant", "invalid_client", "unauthorized_client", "invalid_token", "access_denied"];

export const signInEnded = () =>
  new AppError("provider_failed", "your sign-in has ended. Sign in again under Settings → MCP sign-ins.");

/** Undefined when the authorisation server will give no more. A passing failure is thrown, and ends nothing. */
async function refreshed(services: Services, serverUrl: string, grant: Grant) {
  const { discovery, client, tokens, resource } = grant;
  if (!client || !tokens?.refresh_token) return undefined;
  try {
    const renewed = await refreshAuthorization(discovery.authorizationServerUrl, {
      metadata: discovery.authorizationServerMetadata,
      clientInformation: client,
      refreshToken: tokens.refresh_token,
      resource,
      fetchFn: fetchFor(services, serverUrl),
    });
    return withTokens(services, grant, renewed);
  } catch (cause) {
    if (cause instanceof OAuthError && FINAL_REFUSALS.includes(cause.code)) return undefined;
    throw new AppError("provider_failed", "your sign-in could not be renewed just now. Try again later.", { cause });
  }
}

/** Gives a transport a person's access token. It is read for each request, so signing out holds in every process. */
export function signedInTokens(services: Services, signIn: McpSignInRow): AuthProvider {
  const { db, events } = services;
  const row = and(signInOf(signIn), eq(mcpSignIns.url, signIn.url));
  let lastGiven: string | undefined;

  async function read() {
    const [{ sealed } = {}] = await db.select({ sealed: mcpSignIns.encryptedGrant }).from(mcpSignIns).where(row);
    if (!sealed) throw signInEnded();
    return { sealed, grant: openGrant(services, sealed) };
  }

  const renew = (stale: string | undefined) =>
    doOnce(events, {
      topic: `mcp-sign-in:${signIn.userId}:${signIn.serverId}`,
      async find() {
        const { grant } = await read();
        return grant.tokens?.access_token === stale ? undefined : grant;
      },
      async claim() {
        const isFree = or(isNull(mcpSignIns.leaseExpiresAt), lease.hasLapsed);
        return (await db.update(mcpSignIns).set(lease.taken).where(and(row, isFree)).returning()).length > 0;
      },
      async work() {
        const { sealed, grant } = await read();
        // Another caller may have finished between our look and our claim.
        const next = grant.tokens?.access_token === stale ? await refreshed(services, signIn.url, grant) : grant;
        await db
          .update(mcpSignIns)
          .set({ encryptedGrant: next ? sealGrant(services, next) : null, leaseExpiresAt: null })
          .where(and(row, eq(mcpSignIns.encryptedGrant, sealed)));
        if (!next) throw signInEnded();
        return next;
      },
      release: () => db.update(mcpSignIns).set({ leaseExpiresAt: null }).where(row),
    });

  return {
    async token() {
      const { grant } = await read();
      const isOld = grant.tokens?.refresh_token && grant.expiresAtMs && grant.expiresAtMs < services.now().getTime();
      lastGiven = (isOld ? await renew(grant.tokens?.access_token) : grant).tokens?.access_token;
      return lastGiven;
    },
    onUnauthorized: async () => void (await renew(lastGiven)),
  };
}
