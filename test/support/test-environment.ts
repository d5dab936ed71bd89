import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { PASSWORD } from "./api-client.ts";
import { createTestDatabase } from "./test-postgres.ts";

export const ADMIN_EMAIL = "admin@example.test";
export const ADMIN_KEY = "test-admin-key-0123456789abcdef0123456789";

/** A new installation's settings: on the embedded PostgreSQL if `embedded`, else in a new database of the shared one. */
export async function testEnvironment(overrides = {}, { embedded = false } = {}) {
  const external = async () => ({
    DATABASE_URL: overrides.DATABASE_URL ?? (await createTestDatabase()),
    AUTH_SECRET: "test-auth-secret-0123456789abcdef",
    Secrets__EncryptionKey: "test-encryption-key-0123456789abcdef",
    Artifacts__SigningKey: "test-signing-key-0123456789abcdef",
  });
  return {
    PORT: "0",
    LOG_LEVEL: process.env.LOG_LEVEL ?? "error",
    VITRINE_DATA_DIR: overrides.VITRINE_DATA_DIR ?? (await mkdtemp(path.join(tmpdir(), "vitrine-test-"))),
    // Tests that walk every route must not start a download of packages.
    Python__Interpreter: "no-python-in-this-test",
    Bootstrap__AdminEmail: ADMIN_EMAIL,
    Bootstrap__AdminPassword: PASSWORD,
    Bootstrap__ApiKey: ADMIN_KEY,
    ...(embedded ? {} : await external()),
    ...overrides,
  };
}
