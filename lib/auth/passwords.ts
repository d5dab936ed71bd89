import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";

/** scrypt over 64 MiB. A hash records its own cost, so this can rise. */
const COST = { N: 2 ** 16, r: 8, p: 2 };

function derive(password: string, salt: string, cost: typeof COST) {
  return new Promise<Buffer>((resolve, reject) => {
    scrypt(password.normalize("NFKC"), salt, 32, { ...cost, maxmem: 256 * cost.N * cost.r }, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}

export async function hashPassword(password: string) {
  const salt = randomBytes(16).toString("base64url");
  const key = await derive(password, salt, COST);
  return ["scrypt", COST.N, COST.r, COST.p, salt, key.toString("base64url")].join("$");
}

/** Takes as long without a hash as with one, so that timing does not tell which accounts exist. */
export async function verifyPassword(password: string, stored: string | null | undefined) {
  if (!stored) return hashPassword(password).then(() => false);
  const [, N, r, p, salt = "", key = ""] = stored.split("$");
  const derived = await derive(password, salt, { N: Number(N), r: Number(r), p: Number(p) });
  return timingSafeEqual(derived, Buffer.from(key, "base64url"));
}
