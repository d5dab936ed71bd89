import { createCipheriv, createDecipheriv, hash, randomBytes } from "node:crypto";
import { AppError } from "@/lib/errors";

export type Secrets = {
  authSecret: string;
  /** The first encrypts or signs; all decrypt or verify. */
  encryptionKeys: string[];
  signingKeys: string[];
};

export const randomToken = () => randomBytes(32).toString("base64url");

/** For tokens of high entropy, which need no slow hash. */
export const hashToken = (token: string) => hash("sha256", token);

const cipherKey = (key: string) => hash("sha256", key, "buffer");

/** AES-256-GCM, as `v1.{nonce}.{ciphertext}.{tag}`. */
export function encryptSecret({ encryptionKeys: [key = ""] }: Secrets, plain: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv("aes-256-gcm", cipherKey(key), nonce);
  const encrypted = Buffer.concat([cipher.update(plain, "utf8"), cipher.final()]);
  return ["v1", ...[nonce, encrypted, cipher.getAuthTag()].map((part) => part.toString("base64url"))].join(".");
}

export function decryptSecret({ encryptionKeys }: Secrets, stored: string): string {
  const [, nonce = "", encrypted = "", tag = ""] = stored.split(".");
  for (const key of encryptionKeys) {
    const decipher = createDecipheriv("aes-256-gcm", cipherKey(key), Buffer.from(nonce, "base64url"));
    decipher.setAuthTag(Buffer.from(tag, "base64url"));
    try {
      return Buffer.concat([decipher.update(encrypted, "base64url"), decipher.final()]).toString();
    } catch {
      // Another key of the list may fit.
    }
  }
  throw new AppError(
    "conflict",
    "A stored credential cannot be decrypted. Put its key back in Secrets__EncryptionKey, or enter the credential again.",
  );
}
