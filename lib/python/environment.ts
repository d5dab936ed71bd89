import { spawn } from "node:child_process";
import { hash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { createInterface } from "node:readline";
import { AppError } from "@/lib/errors";
import { packageRoot } from "@/lib/package-root";
import type { Config } from "@/lib/platform/config";

const INSTALL_MINUTES = 30;
const MARK = "vitrine.json";
const requirementsPath = path.join(packageRoot, "assets", "python", "requirements.txt");

/** A virtual environment. `basePrefix` holds the interpreter that it links to. */
export type PythonEnvironment = { directory: string; basePrefix: string; version: string; lockHash: string };

type Progress = { report(line: string): void; signal?: AbortSignal };

export const pythonDirectory = (config: Config) =>
  path.resolve(config.Python__Directory ?? path.join(config.dataDir, "python"));

export const currentLockHash = async () => hash("sha256", await readFile(requirementsPath));

export async function findEnvironment(config: Config): Promise<PythonEnvironment | undefined> {
  const directory = pythonDirectory(config);
  const mark = await readFile(path.join(directory, MARK), "utf8").catch(() => undefined);
  return mark ? { ...JSON.parse(mark), directory } : undefined;
}

/** Gives the last lines that it printed. */
async function runStep(program: string, args: string[], { report, signal }: Progress) {
  const child = spawn(program, args, { signal, timeout: INSTALL_MINUTES * 60_000, stdio: ["ignore", "pipe", "pipe"] });
  let lines: string[] = [];
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input }).on("line", (line) => {
      if (!line.trim()) return;
      lines = [...lines.slice(-4), line.trim()];
      report(line.trim());
    });
  }
  const [code] = await once(child, "close").catch((cause) => {
    signal?.throwIfAborted();
    const advice = "Install Python 3.11 or later with its venv module, or name it in Python__Interpreter.";
    throw new AppError("unavailable", `${program} cannot be started. ${advice}`, { cause });
  });
  if (code !== 0) throw new AppError("unavailable", `Python could not be set up: ${lines.join(" ")}`);
  return lines;
}

/** Makes an environment without packages in `directory`, and marks it as ours. */
export async function createEnvironment(interpreter: string, directory: string, progress: Progress) {
  const describe =
    "import json, platform, sys; sys.version_info < (3, 11) and sys.exit('Python 3.11 or later is needed.');" +
    "print(json.dumps({'basePrefix': sys.base_prefix, 'version': platform.python_version()}))";
  const facts = JSON.parse((await runStep(interpreter, ["-c", describe], { ...progress, report() {} })).at(-1) ?? "");
  await runStep(interpreter, ["-m", "venv", "--without-pip", directory], progress);
  await writeFile(path.join(directory, MARK), JSON.stringify({ ...facts, lockHash: await currentLockHash() }));
}

/** Installs the locked packages beside the environment in use, which is replaced only once that has worked. */
export async function installEnvironment(config: Config, progress: Progress) {
  const directory = pythonDirectory(config);
  const draft = `${directory}-${randomUUID()}`;
  const python = path.join(draft, "bin", "python");
  await mkdir(path.dirname(directory), { recursive: true, mode: 0o700 });
  try {
    await createEnvironment(config.Python__Interpreter, draft, progress);
    await runStep(python, ["-m", "ensurepip"], progress);
    // Only wheels, so that no package's own set-up script runs outside the sandbox.
    const options = ["--only-binary=:all:", "--no-deps", "--no-input", "--disable-pip-version-check"];
    await runStep(python, ["-m", "pip", "install", ...options, "-r", requirementsPath], progress);
    if (await findEnvironment(config)) await rm(directory, { recursive: true });
    await rename(draft, directory).catch((cause) => {
      const advice = "It must not exist, or be an empty folder. Check Python__Directory.";
      throw new AppError("conflict", `${directory} cannot become the Python environment. ${advice}`, { cause });
    });
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
