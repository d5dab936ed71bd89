import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { taskKind } from "./task-kind";
import { createWorkerPool } from "./worker-pool";

const folder = await mkdtemp(path.join(tmpdir(), "vitrine-test-"));
afterAll(() => rm(folder, { recursive: true }));
const small = path.join(folder, "small.txt");
await writeFile(small, "hello");

const read = (pool, file, options) =>
  pool.run("readText", { path: file, fileName: "a.txt", maxCharacters: 10 }, options);

test("tasks are of one kind when they do the same to about as much data", async () => {
  const large = path.join(folder, "large.txt");
  await writeFile(large, Buffer.alloc(1e6));
  const kind = await taskKind("read", { path: small });
  expect(await taskKind("read", { path: small, search: "word", outputPath: large })).toBe(kind);
  expect(await taskKind("read", { source: { file: { path: large } } })).not.toBe(kind);
  expect(await taskKind("read", { rows: Array(10_000).fill([1, 2]) })).not.toBe(kind);
});

describe.skipIf(process.platform !== "linux")("with work that does not end", () => {
  // Opening a pipe that nobody writes to never returns.
  const endless = path.join(folder, "pipe");
  if (process.platform === "linux") execFileSync("mkfifo", [endless]);
  /** This process's own children that are workers. */
  const workerIds = () =>
    readFileSync(`/proc/${process.pid}/task/${process.pid}/children`, "utf8")
      .split(" ")
      .filter((id) => id && readFileSync(`/proc/${id}/cmdline`, "utf8").includes("worker.js"))
      .map(Number);

  function openPool(options) {
    const pool = createWorkerPool({ slots: 1, ...options });
    onTestFinished(() => pool.close());
    return pool;
  }

  test("another user is served meanwhile, and a stopped worker is replaced", async () => {
    const pool = openPool();
    const stop = new AbortController();
    const stuck = pool.forUser("ada", () => read(pool, endless, { signal: stop.signal })).catch((error) => error.name);
    await vi.waitFor(() => expect(workerIds()).toHaveLength(1), 30_000);
    const behind = pool.forUser("ada", () => read(pool, small));
    expect(await pool.forUser("bob", () => read(pool, small))).toMatchObject({ text: "hello" });
    stop.abort();
    expect(await stuck).toBe("AbortError");
    expect(await behind).toMatchObject({ text: "hello" });
  });

  test("a worker that dies fails only its own task, and none if it was idle", async () => {
    const pool = openPool();
    const stuck = read(pool, endless).catch((error) => error.code);
    await vi.waitFor(() => expect(workerIds()).toHaveLength(1), 30_000);
    const behind = read(pool, small);
    process.kill(workerIds()[0], "SIGKILL");
    expect(await stuck).toBe("limit_exceeded");
    expect(await behind).toMatchObject({ text: "hello" });

    process.kill(workerIds()[0], "SIGKILL");
    expect(await read(pool, small)).toMatchObject({ text: "hello" });
  });

  test("a task is ended at the time limit", async () => {
    await expect(read(openPool({ timeoutSeconds: 0.2 }), endless)).rejects.toThrow("the limit of 0.2 seconds");
  });
});
