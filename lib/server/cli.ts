import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { AppError, isAppError } from "@/lib/errors";
import { packageVersion } from "@/lib/package-root";
import { commands } from "./commands";

function usage() {
  const lines = Object.entries(commands).map(
    ([name, { usage = "", summary }]) => `  vitrine ${name} ${usage}\n      ${summary}`,
  );
  return `Vitrine ${packageVersion}: an AI chat in which files are first-class

${lines.join("\n")}
  vitrine --help | --version

Settings come from the environment and from .env in this folder; .env.example lists them.`;
}

async function main(args: string[]) {
  if (args.includes("--help") || args.includes("-h")) return console.log(usage());
  if (args.includes("--version") || args.includes("-v")) return console.log(packageVersion);

  const words = args[0] === undefined || args[0].startsWith("-") ? ["start", ...args] : args;
  const [name, command] =
    Object.entries(commands).find(([known]) => `${words.join(" ")} `.startsWith(`${known} `)) ?? [];
  if (!name || !command)
    throw new AppError("invalid_request", `There is no command "${args.join(" ")}".\n\n${usage()}`);
  const parsed = parseArgs({
    args: words.slice(name.split(" ").length),
    options: command.options,
    allowPositionals: true,
  });

  if (existsSync(".env")) process.loadEnvFile();
  await (await command.load())({ ...parsed, env: process.env });
}

try {
  await main(process.argv.slice(2));
} catch (error) {
  const isUsage = (error as NodeJS.ErrnoException).code?.toString().startsWith("ERR_PARSE_ARGS");
  console.error(isAppError(error) || isUsage ? (error as Error).message : error);
  process.exitCode = 1;
}
// Next and the cloud SDKs keep timers of their own.
process.stdout.write("", () => process.exit());
