import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { readConfig, settingNames } from "./config";

const secrets = { AUTH_SECRET: "a".repeat(32), Secrets__EncryptionKey: "b".repeat(32) };
const DATABASE_URL = "postgres://127.0.0.1/vitrine";

it("needs no setting", () => {
  expect(readConfig({ PORT: " " })).toMatchObject({
    PORT: 3000,
    HOST: "127.0.0.1",
    Artifacts__Enabled: true,
    Artifacts__MaxSizeBytes: 10 * 2 ** 30,
    dataDir: path.resolve(".vitrine"),
  });
});

it("reads other spellings and the older names", () => {
  const env = {
    Artifacts__Enabled: "False",
    Artifacts__StorageProvider: "s3",
    Artifacts__S3PathStyle: "0",
    PROMETHEUS_ARTIFACT_CACHE_DIR: "/cache",
    PROMETHEUS_ARTIFACT_FILE_ALLOWED_ROOTS: ["/a", "/b"].join(path.delimiter),
  };
  expect(readConfig(env)).toMatchObject({
    Artifacts__Enabled: false,
    Artifacts__StorageProvider: "S3",
    cacheDir: "/cache",
    env: { Artifacts__S3PathStyle: "false" },
    Artifacts__FileAllowedRoots: ["/a", "/b"],
  });
});

it.each([
  [{ PORT: "http" }, "PORT"],
  [{ Artifacts__StorageProvider: "Dropbox" }, "Artifacts__StorageProvider"],
  [{ Artifacts__DefaultRetentionDays: "-1" }, "Artifacts__DefaultRetentionDays"],
  [{ Artifacts__PublicBaseUrl: "example.com" }, "Artifacts__PublicBaseUrl"],
  [{ Artifacts__UseMachineIdentity: "ture" }, "Artifacts__UseMachineIdentity"],
  [{ Artifacts__S3PathStyle: "virtual" }, "Artifacts__S3PathStyle"],
  [{ Artifacts__S3PublicEndpoint: "files.example" }, "Artifacts__S3PublicEndpoint"],
  [{ Bootstrap__AdminEmail: "a@example.test" }, "Bootstrap__AdminPassword"],
  [{ Bootstrap__ApiKey: "short" }, "Bootstrap__ApiKey"],
  [{ DATABASE_URL }, "AUTH_SECRET"],
  [{ DATABASE_URL, ...secrets }, "Artifacts__SigningKey"],
])("refuses %j, naming %s", (env, name) => {
  expect(() => readConfig(env)).toThrow(`  ${name}: `);
});

it("needs no signing key with artifacts off", () => {
  expect(readConfig({ DATABASE_URL, ...secrets, Artifacts__Enabled: "false" }).Artifacts__SigningKey).toBeUndefined();
});

it.each([".env.example", "docs/configuration.md"])("has every setting in %s", (file) => {
  const text = readFileSync(file, "utf8");
  expect(settingNames.filter((name) => !text.includes(name))).toEqual([]);
});
