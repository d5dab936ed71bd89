import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants, createWriteStream } from "node:fs";
import { chmod, copyFile, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { setPriority } from "node:os";
import path from "node:path";
import type { Readable, Writable } from "node:stream";
import { json } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { AppError } from "@/lib/errors";
import { limitBytes } from "@/lib/resolver/limit-bytes";
import { type Sandbox, sandboxArguments } from "./sandbox-arguments";
import { systemCallFilter } from "./system-call-filter";

const WATCH_MILLISECONDS = 100;
const ZIP_OVERHEAD_BYTES = 2 ** 20;

type Job = { code: string; inputs: { name: string; path: string }[]; folder: string; signal?: AbortSignal };

/** `outputsPath` is a ZIP that the sandbox wrote, and so no more to be trusted than an upload. */
export type SandboxRun = { stdout: string; stderr: string; exitCode: number; stoppedBy?: string; outputsPath: string };

/** The start and the end of what is printed, since a traceback comes last. */
async function readPrinted(stream: Readable, maxCharacters: number) {
  const half = maxCharacters / 2;
  let [text, leftOut] = ["", 0];
  for await (const chunk of stream.setEncoding("utf8")) {
    text += chunk;
    if (text.length <= maxCharacters) continue;
    leftOut += text.length - maxCharacters;
    text = text.slice(0, half) + text.slice(-half);
  }
  const gap = leftOut > 0 ? `\n[${leftOut} characters left out]\n` : "";
  return (text.slice(0, half) + gap + text.slice(half)).toWellFormed();
}

/** Read through the sandbox's own /proc, which lists its processes and no others. */
async function memoryInUse(sandboxPid: number) {
  const proc = `/proc/${sandboxPid}/root/proc`;
  const pids = (await readdir(proc)).filter((name) => /^\d+$/.test(name));
  // Until bubblewrap has switched to the new root, this is still the machine's /proc.
  if (pids.includes(String(process.pid)) && pids.includes(String(sandboxPid))) return 0;
  const statuses = await Promise.all(pids.map((pid) => readFile(`${proc}/${pid}/status`, "utf8").catch(() => "")));
  return statuses.reduce(
    (sum, status) =>
      sum +
      1024 * Number(/^RssAnon:\s*(\d+)/m.exec(status)?.[1] ?? 0) +
      1024 * Number(/^RssShmem:\s*(\d+)/m.exec(status)?.[1] ?? 0),
    0,
  );
}

/** Copies, so that the stored bytes are never within the sandbox's reach. */
async function layOut({ code, inputs, folder }: Job) {
  await mkdir(path.join(folder, "inputs"), { recursive: true });
  await writeFile(path.join(folder, "main.py"), code);
  await chmod(path.join(folder, "main.py"), 0o444);
  await chmod(path.join(folder, "inputs"), 0o755);
  for (const input of inputs) {
    const copy = path.join(folder, "inputs", input.name);
    await copyFile(input.path, copy, constants.COPYFILE_FICLONE);
    await chmod(copy, 0o444);
  }
}

/** Runs Python code under bubblewrap. There is no other way to run it: without the sandbox, this fails. */
export async function runSandboxed(sandbox: Sandbox, job: Job): Promise<SandboxRun> {
  const { limits } = sandbox;
  const filter = process.platform === "linux" ? systemCallFilter() : undefined;
  if (!filter) throw new AppError("unavailable", "The sandbox needs Linux on x64 or arm64.");
  await layOut(job);
  job.signal?.throwIfAborted();

  const child = spawn("bwrap", sandboxArguments(sandbox, job.folder), {
    env: { PATH: process.env.PATH } as unknown as NodeJS.ProcessEnv,
    stdio: ["ignore", "pipe", "pipe", "pipe", "pipe", "pipe"],
  });
  await once(child, "spawn").catch((cause) => {
    throw new AppError("unavailable", "The sandbox program is missing. Install bubblewrap.", { cause });
  });
  const [, stdout, stderr, outputs, info, filterPipe] = child.stdio as unknown as [
    null,
    Readable,
    Readable,
    Readable,
    Readable,
    Writable,
  ];
  setPriority(child.pid as number, 10);
  filterPipe.on("error", () => {}).end(filter);

  let stoppedBy: string | undefined;
  const stop = (reason: string) => {
    stoppedBy ??= reason;
    child.kill("SIGKILL");
  };
  async function watch() {
    const deadline = Date.now() + limits.seconds * 1000;
    const started = (await json(info).catch(() => ({}))) as { "child-pid"?: number };
    while (child.exitCode === null && child.signalCode === null) {
      const usedBytes = await memoryInUse(started["child-pid"] ?? 0).catch(() => 0);
      if (usedBytes > limits.memoryBytes) stop(`the limit of ${limits.memoryBytes / 2 ** 20} MiB of memory`);
      if (Date.now() > deadline) stop(`the limit of ${limits.seconds} seconds`);
      if (job.signal?.aborted) stop("the caller");
      await sleep(WATCH_MILLISECONDS);
    }
  }

  const outputsPath = path.join(job.folder, "outputs.zip");
  const [[exitCode], printed, errors] = await Promise.all([
    once(child, "exit"),
    readPrinted(stdout, limits.printedCharacters),
    readPrinted(stderr, limits.printedCharacters),
    pipeline(limitBytes(outputs, limits.diskBytes + ZIP_OVERHEAD_BYTES), createWriteStream(outputsPath)).catch(() =>
      stop(`the limit of ${limits.diskBytes / 2 ** 20} MiB of output`),
    ),
    watch(),
  ]);
  job.signal?.throwIfAborted();
  return { stdout: printed, stderr: errors, exitCode: exitCode ?? 137, stoppedBy, outputsPath };
}
