import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { mkdtempDisposable, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { PEERS_PYTHON, startPython } from "@/test/support/python";
import { spawnServer } from "@/test/support/spawn-server";
import { testEnvironment } from "@/test/support/test-environment";
import { upload } from "./support/transfer-client";
import { timed } from "./timing";

// What a 1 GiB file adds to the Python package's peak resident memory. It needs 4 GB of disk.
const GIB = 2 ** 30;
const TARGET_MB = 100;
const SCRIPT = "bench/support/python-transfers.py";

async function sha256Of(file) {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(file)) hash.update(chunk);
  return hash.digest("hex");
}

async function measure() {
  await using folder = await mkdtempDisposable(path.join(tmpdir(), "vitrine-bench-"));
  const dataDir = path.join(folder.path, "data");
  const server = await spawnServer(await testEnvironment({ VITRINE_DATA_DIR: dataDir }, { embedded: true }));
  await using _stop = { [Symbol.asyncDispose]: () => server.stop() };
  const { url, admin } = server;
  const env = { VITRINE_URL: url, VITRINE_API_KEY: admin.key, HOME: folder.path };
  const original = await upload(`${url}/api/artifacts?fileName=a.bin`, GIB, { Authorization: `Bearer ${admin.key}` });
  const results = {};

  /** On a new process, so that no case reuses memory that an earlier one took. */
  async function run(name, work) {
    const { result, seconds } = await timed(work);
    const sha256 = result.id
      ? (await admin.get(`/api/artifacts/${result.id}/metadata`)).sha256
      : await sha256Of(result.path);
    if (sha256 !== original.sha256) throw new Error(`${name}: the bytes differ.`);
    const added = Math.round(result.addedMb);
    results[name] = { "added MB": added, target: TARGET_MB, met: added < TARGET_MB, seconds: Math.round(seconds) };
    return result;
  }

  async function askAgent(name, input) {
    const agent = await startPython(SCRIPT, ["agent"], { env });
    await admin.post("/api/admin/agents", { name, url: agent.url });
    const { text, artifacts } = await admin.tool(`agent__${name}`, { message: "", ...input }).finally(agent.stop);
    return { ...JSON.parse(text), id: artifacts[0]?.id };
  }

  async function useClient(...args) {
    const client = await startPython(SCRIPT, args, { env });
    await client.stop();
    return JSON.parse(client.output());
  }

  const { path: file } = await run("to an agent", () => askAgent("reader", { artifactIds: [original.id] }));
  await run("from an agent", () => askAgent("writer", { params: { path: file } }));
  await run("Client.upload", () => useClient("upload", file));
  await rm(file);
  await run("Client.download", () => useClient("download", original.id, file));
  console.table(results);
}

if (PEERS_PYTHON) await measure();
else console.log("Not measured: PEERS_PYTHON names no Python. See docs/python.md.");
