import type { ParseArgsOptionsConfig } from "node:util";
import type { Environment } from "@/lib/platform/config";

export type CommandInput = { values: Record<string, unknown>; positionals: string[]; env: Environment };

type Command = {
  usage?: string;
  summary: string;
  options?: ParseArgsOptionsConfig;
  /** The process ends when the function does. It fails by throwing an AppError or by setting `process.exitCode`. */
  load(): Promise<(input: CommandInput) => Promise<void>>;
};

/** By name, which may be two words. */
export const commands: Record<string, Command> = {
  start: {
    usage: "[--api-only] [--dev]",
    summary: "Serve (the default). --api-only leaves out the pages; --dev compiles them on demand, in a checkout.",
    options: { "api-only": { type: "boolean" }, dev: { type: "boolean" } },
    load: async () => (await import("./commands/start")).start,
  },
  doctor: {
    summary: "Check the database, storage, models and public URL, also while serving. Exits with 1 if one fails.",
    load: async () => (await import("./commands/doctor")).doctor,
  },
  backup: {
    usage: "<folder> [--with-buckets]",
    summary: "Copy the database, local files and generated secrets to a new folder, also while serving.",
    options: { "with-buckets": { type: "boolean" } },
    load: async () => (await import("./commands/backup")).backup,
  },
  restore: {
    usage: "<folder>",
    summary: "Restore a backup into an empty data folder, or the empty database at DATABASE_URL.",
    load: async () => (await import("./commands/backup")).restore,
  },
  "storage verify": {
    usage: "[--quick]",
    summary: "Report missing, corrupt and orphaned blobs. --quick compares sizes in place of hashes.",
    options: { quick: { type: "boolean" } },
    load: async () => (await import("./commands/storage")).verify,
  },
  "storage migrate": {
    usage: "[--to <provider>] [--keep-minutes 60]",
    summary: "Move every blob to the configured provider, also while serving. Run it again to resume.",
    options: { to: { type: "string" }, "keep-minutes": { type: "string" } },
    load: async () => (await import("./commands/storage")).migrate,
  },
  "storage quarantine": {
    usage: "[--delete]",
    summary: "List, or delete, the stored bytes that no file is known for.",
    options: { delete: { type: "boolean" } },
    load: async () => (await import("./commands/storage")).quarantine,
  },
  "recover-secrets": {
    usage: "[<backup folder>]",
    summary: "Regain the embedded database after secrets.json was lost, with a backup's keys if you name one.",
    load: async () => (await import("./commands/recover-secrets")).recoverSecrets,
  },
  "python install": {
    summary: "Install the locked Python packages for run_python, and test its sandbox.",
    load: async () => (await import("./commands/python")).installPython,
  },
  "reset-password": {
    usage: "<email>",
    summary: "Give an account a new password, print it, and end its sessions.",
    load: async () => (await import("./commands/reset-password")).resetPassword,
  },
};
