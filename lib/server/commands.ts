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
};
