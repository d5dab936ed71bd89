import { createHmac, timingSafeEqual } from "node:crypto";

const purposes = ["chat", "delivery", "share", "conversation"] as const;

/**
 * The signer is a user; for a share link it is the share, whose row decides when it ends. A shared conversation has a
 * token for each of its files, and one for its page, which names the conversation in place of a file.
 */
export type LinkClaims = {
  artifactId: string;
  signerId: string;
  purpose: (typeof purposes)[number];
  expiresAtSeconds: number;
};

/** `vt1`, 39 bytes of claims and a 32-byte HMAC, in base64url. */
export const TOKEN_PATTERN = /vt1[\w-]{52}\.[\w-]{43}/;
const WHOLE_TOKEN = new RegExp(`^${TOKEN_PATTERN.source}$`);

const sign = (key: string, payload: string) => createHmac("sha256", key).update(payload).digest("base64url");
const uuidAt = (bytes: Buffer, offset: number) =>
  bytes.toString("hex", offset, offset + 16).replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");

export function signLinkToken([key = ""]: string[], claims: LinkClaims): string {
  const bytes = Buffer.alloc(39);
  bytes.write((claims.artifactId + claims.signerId).replaceAll("-", ""), "hex");
  bytes.writeUInt8(purposes.indexOf(claims.purpose), 32);
  bytes.writeUIntBE(claims.expiresAtSeconds, 33, 6);
  const payload = `vt1${bytes.toString("base64url")}`;
  return `${payload}.${sign(key, payload)}`;
}

/** What a token says, unverified. */
export function readLinkToken(token: string): LinkClaims | undefined {
  if (!WHOLE_TOKEN.test(token)) return undefined;
  const bytes = Buffer.from(token.slice(3, 55), "base64url");
  const purpose = purposes[bytes.readUInt8(32)];
  const ids = { artifactId: uuidAt(bytes, 0), signerId: uuidAt(bytes, 16) };
  return purpose && { ...ids, purpose, expiresAtSeconds: bytes.readUIntBE(33, 6) };
}

/** What a token says, if one of `keys` signed it. Its expiry is the caller's to check. */
export function verifyLinkToken(keys: string[], token: string): LinkClaims | undefined {
  const claims = readLinkToken(token);
  const [payload = "", signature = ""] = token.split(".");
  const fits = (key: string) => timingSafeEqual(Buffer.from(sign(key, payload)), Buffer.from(signature));
  return claims && keys.some(fits) ? claims : undefined;
}
