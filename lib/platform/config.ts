import path from "node:path";
import { z } from "zod";
import { emailSchema, MAX_RETENTION_DAYS, passwordSchema } from "@/lib/contract/account";
import { agentSettingsSchema } from "@/lib/contract/agent";
import { modelCapabilities } from "@/lib/contract/model";
import { AppError } from "@/lib/errors";
import { storageProviders } from "@/lib/storage/artifact-storage";

export type Environment = Record<string, string | undefined>;

const split = (separator: string) =>
  z.string().transform((text) =>
    text
      .split(separator)
      .map((item) => item.trim())
      .filter(Boolean),
  );
const flag = z.stringbool("must be true or false");
const number = z.coerce.number("must be a number");
const httpUrl = z
  .url({ protocol: /^https?$/, error: "must be an http(s) URL" })
  .transform((url) => url.replace(/\/+$/, ""));
const secret = z.string().min(16, "must have 16 characters or more; make one with `openssl rand -hex 32`");
const secretList = split(",").pipe(z.array(secret).min(1));
export const providerSchema = z
  .string()
  .transform((name) => storageProviders.find((known) => known.toLowerCase() === name.toLowerCase()) ?? name)
  .pipe(z.enum(storageProviders));
const namedAgent = z
  .string()
  .regex(/=/, "must list agents as name=url")
  .transform((entry) => ({ name: entry.slice(0, entry.indexOf("=")), url: entry.slice(entry.indexOf("=") + 1) }))
  .pipe(agentSettingsSchema.pick({ name: true, url: true }));

const settingsSchema = z.object({
  PORT: number.int().min(0).max(65_535).default(3000),
  HOST: z.string().default("127.0.0.1"),
  LOG_LEVEL: z.enum(["debug", "info", "warn", "error", "silent"]).default("info"),
  TRUSTED_PROXIES: split(",").default([]),
  Metrics__Key: secret.optional(),
  VITRINE_DATA_DIR: z.string().default("./.vitrine"),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must be a postgres:// URL")
    .optional(),
  AUTH_SECRET: secret.optional(),
  Secrets__EncryptionKey: secretList.optional(),
  Artifacts__SigningKey: secretList.optional(),
  Bootstrap__AdminEmail: emailSchema.optional(),
  Bootstrap__AdminPassword: passwordSchema.optional(),
  Bootstrap__ApiKey: z.string().min(32, "must have 32 characters or more").optional(),
  Oidc__Issuer: z.url({ protocol: /^https?$/ }).optional(),
  Oidc__ClientId: z.string().optional(),
  Oidc__ClientSecret: z.string().optional(),
  Oidc__Name: z.string().default("single sign-on"),
  Oidc__AllowSignUp: flag.default(false),
  Oidc__TrustEmails: flag.default(false),
  OPENAI_API_KEY: z.string().optional(),
  OPENAI_BASE_URL: httpUrl.optional(),
  ANTHROPIC_API_KEY: z.string().optional(),
  GOOGLE_GENERATIVE_AI_API_KEY: z.string().optional(),
  Models__Chat: split(",").optional(),
  Models__ChatCapabilities: split(",")
    .pipe(z.array(z.enum(modelCapabilities)))
    .optional(),
  Models__ContextTokens: number.int().min(2000).optional(),
  Models__TimeoutSeconds: number.positive().max(86_400).default(600),
  Models__Title: z.string().optional(),
  Models__Image: z.string().optional(),
  Models__Audio: z.string().optional(),
  Models__Video: z
    .string()
    .regex(/^(gemini-omni|veo)/, "must name one of Google's video models, such as gemini-omni-1.1-flash")
    .optional(),
  Models__Embedding: z.string().optional(),
  Models__Transcription: z.string().optional(),
  Artifacts__Enabled: flag.default(true),
  Artifacts__StorageProvider: providerSchema.default("Local"),
  Artifacts__Container: z.string().default("vitrine-artifacts"),
  Artifacts__Bucket: z.string().default("vitrine-artifacts"),
  Artifacts__UseMachineIdentity: flag.default(false),
  Artifacts__S3PathStyle: flag.default(true),
  Artifacts__S3PublicEndpoint: httpUrl.optional(),
  Artifacts__VercelPresignedUrls: flag.default(false),
  Artifacts__PublicBaseUrl: httpUrl.optional(),
  Artifacts__DefaultRetentionDays: number.int().min(0).max(MAX_RETENTION_DAYS).default(30),
  Artifacts__PurgeIntervalHours: number.positive().max(8760).default(6),
  Artifacts__MaxSizeBytes: number
    .int()
    .positive()
    .default(10 * 2 ** 30),
  Artifacts__CacheDir: z.string().optional(),
  Artifacts__CacheMaxBytes: number
    .int()
    .positive()
    .default(20 * 2 ** 30),
  Artifacts__FileAllowedRoots: split(path.delimiter).default([]),
  Artifacts__AllowedPrivateHosts: split(",").default([]),
  Ocr__LanguageFiles: split(path.delimiter).default([]),
  Agents__Register: split(",").pipe(z.array(namedAgent)).default([]),
  Python__Interpreter: z.string().default("python3"),
  Python__Directory: z.string().optional(),
  Mcp__ConfigFile: z.string().optional(),
  Mcp__PersistImageResults: flag.default(false),
  Channels__MetaBaseUrl: httpUrl.optional(),
  Channels__MetaVersion: z
    .string()
    .regex(/^v\d+\.\d+$/, "must be a version such as v26.0")
    .default("v26.0"),
  Channels__InstagramBaseUrl: httpUrl.optional(),
  Channels__XBaseUrl: httpUrl.default("https://api.x.com"),
  PIPEDREAM_BASE_URL: httpUrl.default("https://api.pipedream.com"),
  DeepLynx__BaseUrl: httpUrl.optional(),
  DeepLynx__ApiKey: z.string().optional(),
  DeepLynx__ApiSecret: z.string().optional(),
});

export const settingNames = settingsSchema.keyof().options;

/** Settings keep their variables' names. `env` is for the SDKs that read their own. */
export type Config = z.infer<typeof settingsSchema> & { dataDir: string; cacheDir: string; env: Environment };

/** The storage drivers read these from `env`, beside their SDKs' variables, and get them as `true` or `false`. */
const driverFlags = [
  "Artifacts__UseMachineIdentity",
  "Artifacts__S3PathStyle",
  "Artifacts__VercelPresignedUrls",
] as const;

/** Settings that mean nothing without the others of their group. */
const groups = [
  ["Bootstrap__AdminEmail", "Bootstrap__AdminPassword"],
  ["Oidc__Issuer", "Oidc__ClientId", "Oidc__ClientSecret"],
  ["DeepLynx__BaseUrl", "DeepLynx__ApiKey", "DeepLynx__ApiSecret"],
] as const;

function findMissing(settings: z.infer<typeof settingsSchema>) {
  const problems: string[] = [];
  const need = (names: readonly (keyof typeof settings)[], because: string) => {
    for (const name of names) if (!settings[name]) problems.push(`${name}: must be set when ${because} is`);
  };
  for (const group of groups) {
    const given = group.find((name) => settings[name]);
    if (given) need(group, given);
  }
  if (settings.Bootstrap__ApiKey) need(["Bootstrap__AdminEmail"], "Bootstrap__ApiKey");
  if (settings.Models__Video) need(["GOOGLE_GENERATIVE_AI_API_KEY"], "Models__Video");
  if (settings.DATABASE_URL) {
    need(["AUTH_SECRET", "Secrets__EncryptionKey"], "DATABASE_URL");
    if (settings.Artifacts__Enabled) need(["Artifacts__SigningKey"], "DATABASE_URL");
  }
  return problems;
}

/** Throws an error that names every bad variable. An empty variable counts as unset. */
export function readConfig(environment: Environment): Config {
  const env = Object.fromEntries(Object.entries(environment).filter(([, value]) => value?.trim()));
  const { data: settings, error } = settingsSchema.safeParse({
    Artifacts__CacheDir: env.PROMETHEUS_ARTIFACT_CACHE_DIR,
    Artifacts__FileAllowedRoots: env.PROMETHEUS_ARTIFACT_FILE_ALLOWED_ROOTS,
    ...env,
  });
  const problems = error
    ? error.issues.map((issue) => `${String(issue.path[0])}: ${issue.message}`)
    : findMissing(settings);
  if (!settings || problems.length > 0) {
    throw new AppError("invalid_request", `The configuration is not valid:\n  ${problems.join("\n  ")}`);
  }
  const dataDir = path.resolve(settings.VITRINE_DATA_DIR);
  return {
    ...settings,
    dataDir,
    cacheDir: path.resolve(settings.Artifacts__CacheDir ?? path.join(dataDir, "cache")),
    env: { ...env, ...Object.fromEntries(driverFlags.map((name) => [name, String(settings[name])])) },
  };
}
