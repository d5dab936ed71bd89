import { selectClientAuthMethod } from "@modelcontextprotocol/client";
import type { SQL } from "drizzle-orm";
import { type McpSignInRow, mcpSignIns } from "@/db/schema/mcp";
import type { Services } from "@/lib/platform/services";
import { fetchFor } from "./discover-sign-in";
import { openGrant } from "./grant";

/** Asks the authorisation server to end the tokens (RFC 7009). Says whether it has. */
async function revokeGrant(services: Services, { url, encryptedGrant }: McpSignInRow): Promise<boolean> {
  if (!encryptedGrant) return true;
  const { discovery, client, tokens } = openGrant(services, encryptedGrant);
  const metadata = discovery.authorizationServerMetadata;
  const endpoint = Object(metadata).revocation_endpoint;
  if (!endpoint || !client || !tokens) return false;

  const { client_id, client_secret = "" } = client;
  const method = selectClientAuthMethod(client, metadata?.token_endpoint_auth_methods_supported ?? []);
  const basic = `Basic ${btoa([client_id, client_secret].map(encodeURIComponent).join(":"))}`;
  const headers = method === "client_secret_basic" ? { authorization: basic } : undefined;
  async function revoke(kind: "refresh_token" | "access_token") {
    const token = tokens?.[kind];
    if (!token) return true;
    const fields = {
      token,
      token_type_hint: kind,
      client_id,
      ...(method === "client_secret_post" && { client_secret }),
    };
    const response = await fetchFor(services, url)(endpoint, {
      method: "POST",
      headers,
      body: new URLSearchParams(fields),
    });
    await response.body?.cancel();
    return response.ok;
  }
  const [refresh, access] = await Promise.all([revoke("refresh_token"), revoke("access_token")]);
  // Servers whose access tokens are signed, not stored, cannot revoke those.
  return tokens.refresh_token ? refresh : access;
}

/** Forgets the sign-ins, whatever their servers say. Gives whether all their tokens were revoked there too. */
export async function endSignIns(services: Services, which: SQL | undefined): Promise<boolean> {
  const ended = await services.db.delete(mcpSignIns).where(which).returning();
  const revoked = await Promise.all(ended.map((signIn) => revokeGrant(services, signIn).catch(() => false)));
  return revoked.every(Boolean);
}
