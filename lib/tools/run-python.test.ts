import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { findSandbox } from "@/lib/python/find-sandbox";
import { proveSandbox } from "@/lib/python/prove-sandbox";
import { runSandboxed } from "@/lib/python/run-sandboxed";
import { checkPython } from "@/lib/server/doctor/check-python";
import { startHttpServer } from "@/test/support/http-server";
import { bareEnvironment, hasSandbox } from "@/test/support/sandbox";
import { useTestServer } from "@/test/support/test-server";

const python = await bareEnvironment();
afterAll(python.remove);
const server = useTestServer(python.env);
const run = (code, artifactIds) => server.admin.tool("run_python", { code, artifactIds });

async function runLimited(limits, code, signal) {
  const folder = await mkdtemp(path.join(tmpdir(), "vitrine-limited-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const { sandbox } = await findSandbox(server.services.config);
  return runSandboxed({ ...sandbox, limits: { ...sandbox.limits, ...limits } }, { code, inputs: [], folder, signal });
}

test("without an environment the tool is not offered, and the refusal and the doctor say why", async () => {
  const config = { ...server.services.config, Python__Directory: path.join(server.env.VITRINE_DATA_DIR, "none") };
  expect((await findSandbox(config)).reason).toMatch(/not set up.*vitrine python install/);
  expect(await checkPython(config)).toMatchObject([{ message: expect.stringContaining("run_python is off") }]);
});

test("a failed installation says why, and leaves what was there", async () => {
  const before = await server.admin.get("/api/admin/python");
  await server.admin.post("/api/admin/python");
  await vi.waitFor(async () =>
    expect(await server.admin.get("/api/admin/python")).toEqual({
      ...before,
      error: expect.stringMatching(/cannot be started/),
    }),
  );
});

describe.skipIf(!hasSandbox)("in the sandbox", () => {
  test("inputs are read by name, and outputs become files with their lineage", async () => {
    const files = [await server.admin.upload("Maße.txt", "2"), await server.admin.upload("Maße.txt", "3")];
    const code = `
import os
total = int(open("inputs/Maße.txt").read()) + int(open("inputs/Maße (2).txt").read())
os.mkdir("outputs/sums")
open("outputs/sums/合計.txt", "w").write(str(total))
print("total", total)`;
    const result = await run(
      code,
      files.map(({ id }) => id),
    );
    expect(result).toMatchObject({
      stdout: "total 5\n",
      stderr: "",
      exitCode: 0,
      notes: [expect.stringContaining("Maße (2).txt")],
    });
    expect(result.artifacts).toMatchObject([{ fileName: "合計.txt", derivedFrom: files.map(({ id }) => id) }]);
    expect(String(await server.admin.download(result.artifacts[0].id))).toBe("5");
  });

  test("a failure gives its traceback after any amount of printing", async () => {
    const result = await run('import sys\nsys.stderr.write("x" * 5_000_000)\n1 / 0');
    expect(result.exitCode).toBe(1);
    expect(result.stderr).toMatch(/characters left out.*ZeroDivisionError/s);
    expect(result.stderr.length).toBeLessThan(8100);
  });

  test("it has no network, no environment, and none of the server's files or processes", async () => {
    let requests = 0;
    const listener = await startHttpServer((_, response) => response.end(String(++requests)));
    onTestFinished(listener.close);
    const secretPath = path.join(server.env.VITRINE_DATA_DIR, "made-up-secret");
    await writeFile(secretPath, "secret");
    const { id } = await server.admin.upload("given.txt", "given");
    const attempts = {
      network: `urllib.request.urlopen("${listener.url}", timeout=2)`,
      file: `open("${secretPath}")`,
      source: `os.listdir("${import.meta.dirname}")`,
      process: `os.kill(${process.pid}, 0)`,
      input: 'open("inputs/given.txt", "w")',
      packages: 'open("/opt/python/new", "w")',
      root: 'open("/new", "w")',
      devices: 'open("/dev/new", "w")',
    };
    const tries = Object.entries(attempts).map(
      ([name, code]) => `try:\n  ${code}\n  print("${name}")\nexcept OSError: pass`,
    );
    const { stdout, exitCode } = await run(
      `import os, urllib.request\n${tries.join("\n")}\nprint(*sorted(os.environ))`,
      [id],
    );
    expect({ stdout, exitCode, requests }).toEqual({
      stdout: "HOME LANG MPLBACKEND OPENBLAS_NUM_THREADS PATH PWD TMPDIR\n",
      exitCode: 0,
      requests: 0,
    });
    expect(String(await server.admin.download(id))).toBe("given");
  });

  test("a link or a pipe that is left in outputs/ is not followed", async () => {
    const secretPath = path.join(server.env.VITRINE_DATA_DIR, "linked-secret");
    await writeFile(secretPath, "secret");
    const code = `import os\nos.symlink("${secretPath}", "outputs/a")\nos.symlink("/usr/bin", "outputs/b")\nos.mkfifo("outputs/c")`;
    expect(await run(code)).toMatchObject({ artifacts: [], notes: [expect.stringContaining('"a", "b", "c"')] });
    expect((await run('import os\nos.rmdir("outputs")\nos.symlink("/usr/bin", "outputs")')).artifacts).toEqual([]);
  });

  test("too many outputs are refused, and what was printed stays", async () => {
    const result = await run('for n in range(101): open(f"outputs/{n}", "w")\nprint("done")');
    expect(result).toMatchObject({ stdout: "done\n", artifacts: [], notes: [expect.stringContaining("limit is 100")] });
  });

  test("time, the memory of all processes together, processes and disk are limited", async () => {
    expect((await runLimited({ seconds: 1 }, "while True: pass")).stoppedBy).toMatch(/1 seconds/);
    const hold = 'import os, time\nos.fork(); os.fork()\nheld = b"x" * 40_000_000\ntime.sleep(60)';
    expect((await runLimited({ memoryBytes: 100 * 2 ** 20 }, hold)).stoppedBy).toMatch(/100 MiB of memory/);
    const spawn = 'import subprocess\nheld = [subprocess.Popen(["sleep", "60"]) for _ in range(100)]';
    expect((await runLimited({}, spawn)).stderr).toContain("BlockingIOError");
    const fill = 'for n in range(20): open(f"/tmp/{n}", "wb").write(b"x" * 2**20)';
    expect((await runLimited({ diskBytes: 4 * 2 ** 20 }, fill)).stderr).toContain("No space left");
  });

  test("stopping the call ends the program", async () => {
    await expect(runLimited({}, "import time; time.sleep(600)", AbortSignal.timeout(500))).rejects.toThrow(/aborted/);
  });

  test("without bubblewrap nothing runs", async () => {
    const { sandbox } = await findSandbox(server.services.config);
    vi.stubEnv("PATH", server.env.VITRINE_DATA_DIR);
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(await proveSandbox(sandbox)).toMatch(/Install bubblewrap/);
  });
});
