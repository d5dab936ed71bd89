import { existsSync } from "node:fs";
import { readdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { parseArgs } from "node:util";
import type { Model } from "@/lib/contract/model";
import { AppError, isAppError } from "@/lib/errors";
import { packageRoot } from "@/lib/package-root";
import { apiClient } from "@/test/support/api-client";
import { type Result, runTask } from "./run-task";
import { startScratchVitrine } from "./scratch-vitrine";
import type { Task } from "./task";

const USAGE = `npm run eval -- [words…] [--model <name>] [--url <address>] [--json <file>] [--minutes 5]

  words      Only the tasks whose subject or name holds one of them
  --model    A chat model's id or label. By default, the default one
  --url      Use this running Vitrine, with the key in VITRINE_API_KEY, in place of a temporary one
  --json     Also write every reply and call to this file
  --minutes  How long a message may take`;

const text = { type: "string" } as const;
const options = {
  model: text,
  url: text,
  json: text,
  minutes: { ...text, default: "5" },
  help: { type: "boolean" },
} as const;

async function loadTasks(words: string[]): Promise<Task[]> {
  const subjects = (await readdir(path.join(packageRoot, "eval", "tasks"))).map((file) => path.basename(file, ".ts"));
  const lists = await Promise.all(
    subjects.map(async (subject) => {
      const { tasks }: { tasks: Task[] } = await import(`./tasks/${subject}.ts`);
      return tasks.map((task) => ({ ...task, name: `${subject}: ${task.name}` }));
    }),
  );
  return lists.flat().filter(({ name }) => words.length === 0 || words.some((word) => name.includes(word)));
}

function print({ name, status, calls, inputTokens, outputTokens, seconds, reason, text: reply }: Result) {
  const called = calls.map((call) => call.name + (call.errorText ? " (failed)" : "")).join(", ") || "no calls";
  console.log(`${status}  ${name}`);
  if (status !== "skip") console.log(`      ${called}; ${inputTokens} tokens in, ${outputTokens} out; ${seconds} s`);
  if (reason) console.log(`      ${reason}`);
  if (status === "FAIL" && reply) console.log(`      It said: ${reply.replace(/\s+/g, " ").slice(0, 160)}`);
}

async function main() {
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (values.help) return console.log(USAGE);
  if (existsSync(".env")) process.loadEnvFile();
  const tasks = await loadTasks(positionals);
  if (tasks.length === 0) throw new AppError("not_found", `No task holds those words.\n\n${USAGE}`);

  await using cleanUp = new AsyncDisposableStack();
  const interrupted = new AbortController();
  process.once("SIGINT", () => interrupted.abort());
  const client = values.url ? apiClient(values.url, process.env.VITRINE_API_KEY) : await startScratchVitrine(cleanUp);
  const models: Model[] = (await client.get("/api/models")).models.filter(({ capabilities }: Model) =>
    capabilities.includes("chat"),
  );
  const model = models.find(({ id, label, isDefault }) =>
    values.model ? [id, label].includes(values.model) : isDefault,
  );
  if (!model) {
    const known = models.map(({ label }) => label).join(", ");
    throw new AppError("no_model", known ? `Choose one of: ${known}.` : "No chat model is set up. See docs/models.md.");
  }

  console.log(`${tasks.length} tasks for ${model.label}\n`);
  const results: Result[] = [];
  for (const task of tasks) {
    const result = await runTask(client, task, {
      modelId: model.id,
      minutes: Number(values.minutes),
      signal: interrupted.signal,
    });
    if (interrupted.signal.aborted) break;
    results.push(result);
    print(result);
    if (values.json) await writeFile(values.json, JSON.stringify({ model: model.label, results }, null, 2));
  }
  const ran = results.filter(({ status }) => status !== "skip");
  const total = (count: (result: Result) => number) =>
    ran.reduce((sum, result) => sum + count(result), 0).toLocaleString("en");
  console.log(
    `\n${model.label} passed ${total(({ status }) => Number(status === "pass"))} of ${ran.length}, with ${total(({ calls }) => calls.length)} calls, ` +
      `${total(({ inputTokens }) => inputTokens)} tokens in and ${total(({ outputTokens }) => outputTokens)} out. Skipped: ${results.length - ran.length}.`,
  );
}

await main().catch((error) => {
  console.error(isAppError(error) || error.status || error.code ? error.message : error);
  process.exitCode = 1;
});
process.stdout.write("", () => process.exit());
