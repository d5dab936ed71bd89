import { createHmac, randomUUID } from "node:crypto";
import { z } from "zod";
import { callService, type Refusal, retryAfterSeconds } from "@/lib/delivery/calls/call-service";
import { ServiceError } from "@/lib/delivery/calls/service-error";

export type XAuthorizer = {
  header(method: string, url: URL): Promise<string> | string;
  /** Gets a new access token after X refused the current one. OAuth 1.0a has none. */
  renew?(): Promise<void>;
};

export type OAuth1Keys = { apiKey: string; apiSecret: string; accessToken: string; accessSecret: string };

/** RFC 5849. The signature covers the query, but neither JSON nor multipart bodies. */
export function oauth1Authorizer(keys: OAuth1Keys): XAuthorizer {
  return {
    header(method, url) {
      const oauth = {
        oauth_consumer_key: keys.apiKey,
        oauth_nonce: randomUUID().replaceAll("-", ""),
        oauth_signature_method: "HMAC-SHA1",
        oauth_timestamp: String(Math.floor(Date.now() / 1000)),
        oauth_token: keys.accessToken,
        oauth_version: "1.0",
      };
      const parameters = new URLSearchParams([...Object.entries(oauth), ...url.searchParams]);
      parameters.sort();
      const normalized = [...parameters].map((pair) => pair.map(percentEncode).join("=")).join("&");
      const signed = [method, url.origin + url.pathname, normalized].map(percentEncode).join("&");
      const key = [keys.apiSecret, keys.accessSecret].map(percentEncode).join("&");
      const signature = createHmac("sha1", key).update(signed).digest("base64");
      const fields = Object.entries({ ...oauth, oauth_signature: signature });
      return `OAuth ${fields.map(([name, value]) => `${name}="${percentEncode(value)}"`).join(", ")}`;
    },
  };
}

function percentEncode(text: string): string {
  return encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}

const tokenReply = z.object({
  access_token: z.string(),
  refresh_token: z.string().optional(),
  expires_in: z.number().default(7200),
});

/** Spends the refresh token: the caller must hold a lock, and store the new one before it uses the access token. */
export async function refreshXToken(
  baseUrl: string,
  { clientId, clientSecret, refreshToken }: { clientId: string; clientSecret?: string; refreshToken: string },
) {
  const form = new URLSearchParams({ grant_type: "refresh_token", refresh_token: refreshToken });
  const headers: Record<string, string> = {};
  if (clientSecret) headers.authorization = `Basic ${Buffer.from(`${clientId}:${clientSecret}`).toString("base64")}`;
  else form.set("client_id", clientId);

  const token = await callService(
    { name: "X", baseUrl, headers: () => headers, explain },
    { path: "/2/oauth2/token", form, reply: tokenReply },
  );
  return {
    accessToken: token.access_token,
    refreshToken: token.refresh_token ?? refreshToken,
    expiresAt: Date.now() + token.expires_in * 1000,
  };
}

function explain({ status, headers }: Refusal): ServiceError {
  if (status === 429) {
    const details = { code: "rate_limited", waitSeconds: retryAfterSeconds(headers) };
    return new ServiceError("retry", "X is limiting sign-ins.", details);
  }
  const message = "X refused the refresh token. Authorize the app again, and put the new token in the connection.";
  return new ServiceError("permanent", message, { code: "bad_credentials" });
}
