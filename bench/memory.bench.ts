import { execFile } from "node:child_process";
import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { spawnServer } from "@/test/support/spawn-server";
import { startSeaweed, withoutSeaweed } from "@/test/support/storage/seaweed";
import { testEnvironment } from "@/test/support/test-environment";
import { download, upload } from "./support/transfer-client";
import { timed } from "./timing";

// What large transfers add to the server's resident memory. It needs 16 GB of disk.
const GIB = 2 ** 30;
const TARGET_MB = 200;

await using folder = await mkdtempDisposable(path.join(tmpdir(), "vitrine-bench-"));
const env = await testEnvironment({ VITRINE_DATA_DIR: folder.path }, { embedded: true });
const results = {};

const residentMb = async ({ pid }) =>
  (Number((await promisify(execFile)("ps", ["-o", "rss=", "-p", String(pid)])).stdout) * 1024) / 1e6;

/** On a new process, so that no case reuses memory that an earlier one took. */
async function measure(name, work, settings = {}) {
  const server = await spawnServer({ ...env, ...settings });
  await using _stop = { [Symbol.asyncDispose]: () => server.stop() };
  await server.admin.get("/api/me");
  const samples = [await residentMb(server)];
  let isDone = false;
  const working = timed(() => work(server)).finally(() => (isDone = true));
  while (!isDone) samples.push(await Promise.race([working, sleep(100)]).then(() => residentMb(server)));
  // Against the lowest level before each sample, because garbage from the start may be freed on the way.
  const added = Math.round(Math.max(...samples.map((mb, index) => mb - Math.min(...samples.slice(0, index + 1)))));
  const { result, seconds } = await working;
  results[name] = { "added MB": added, target: TARGET_MB, met: added < TARGET_MB, seconds: Math.round(seconds) };
  console.log(`${name}: ${added} MB`);
  return result;
}

function requireFiveGib(sizeBytes) {
  if (!(sizeBytes > 5 * GIB)) throw new Error(`The ZIP has only ${sizeBytes} bytes.`);
}

async function measureTransfers(label, sizeBytes, settings) {
  const send = ({ url, admin }) =>
    upload(`${url}/api/artifacts?fileName=a.png`, sizeBytes, { Authorization: `Bearer ${admin.key}` });
  const sendAll = (server) => Promise.all(Array.from({ length: 10 }, () => send(server)));
  const files = await measure(`ten uploads of ${label}`, sendAll, settings);
  const fetchAll = ({ url }) =>
    Promise.all(files.map(({ publicUrl }) => download(publicUrl.replace(/^http:\/\/[^/]+/, url), sizeBytes)));
  await measure(`ten downloads of ${label}`, fetchAll, settings);
  return files;
}

const files = await measureTransfers("1 GiB", GIB);
const artifactIds = files.slice(0, 5).map(({ id }) => id);
await measure("a 5 GiB ZIP, downloaded", async ({ admin }) => {
  let sizeBytes = 0;
  for await (const chunk of (await admin.request(`/api/library/zip?ids=${artifactIds}`)).body)
    sizeBytes += chunk.length;
  requireFiveGib(sizeBytes);
});
await measure("a 5 GiB ZIP, stored", async ({ admin }) => {
  const { artifacts } = await admin.tool("generate_zip", { fileName: "all.zip", artifactIds });
  requireFiveGib(artifacts[0].sizeBytes);
});

if (withoutSeaweed) console.log("S3 was not measured: SeaweedFS's `weed` is not on PATH.");
else {
  const seaweed = await startSeaweed();
  await measureTransfers("128 MiB, on S3", GIB / 8, seaweed.env).finally(seaweed.stop);
}
console.table(results);
