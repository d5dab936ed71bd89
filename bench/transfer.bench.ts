import { mkdtempDisposable, rm } from "node:fs/promises";
import { loadavg, tmpdir } from "node:os";
import path from "node:path";
import { spawnServer } from "@/test/support/spawn-server";
import { testEnvironment } from "@/test/support/test-environment";
import { startBareServer, startNginx } from "./support/file-servers";
import { download, downloadAll, upload } from "./support/transfer-client";
import { median, timed } from "./timing";

// Uploads and downloads on local storage, against a bare node:http server and nginx. The servers take turns.
const ROUNDS = 5;
const GIB = 2 ** 30;
const SMALL_BYTES = 80_000;
const SMALL_FILES = 200;
const CONNECTIONS = 32;
const SMALL_SECONDS = 3;

await using folder = await mkdtempDisposable(path.join(tmpdir(), "vitrine-bench-"));
await using bare = await startBareServer(folder.path);
await using nginx = await startNginx(folder.path);
const settings = { VITRINE_DATA_DIR: path.join(folder.path, "data"), LOG_LEVEL: "info" };
const vitrine = await spawnServer(await testEnvironment(settings, { embedded: true }));
await using _stop = { [Symbol.asyncDispose]: () => vitrine.stop() };

const uploadToVitrine = (sizeBytes) =>
  upload(`${vitrine.url}/api/artifacts?fileName=a.png`, sizeBytes, { Authorization: `Bearer ${vitrine.admin.key}` });

/** Puts `count` files on every server, and gives each server's URLs. */
async function place(count, sizeBytes) {
  const urls = { vitrine: [], bare: [], ...(nginx && { nginx: [] }) };
  for (let index = 0; index < count; index++) {
    const name = `${sizeBytes}-${index}`;
    await upload(`${bare.url}/${name}`, sizeBytes);
    urls.vitrine.push(new URL((await uploadToVitrine(sizeBytes)).publicUrl));
    urls.bare.push(new URL(name, bare.url));
    urls.nginx?.push(new URL(name, nginx.url));
  }
  return urls;
}

/** Each round measures every server, in the reverse order of the round before. Round 0 warms up. */
async function compare(target, servers, measure) {
  const rounds = [];
  for (let round = 0; round <= ROUNDS; round++) {
    const rates = {};
    const entries = Object.entries(servers);
    for (const [name, server] of round % 2 ? entries.reverse() : entries) rates[name] = await measure(server);
    if (round > 0) rounds.push(rates);
  }
  const medians = Object.keys(servers).map((name) => [name, median(rounds.map((rates) => rates[name]))]);
  const ratios = rounds.map((rates) => rates.vitrine / rates.bare);
  const range = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;
  return { ...Object.fromEntries(medians), ratio: median(ratios), range, target, met: median(ratios) >= target };
}

async function downloadRate([url]) {
  return 1024 / (await timed(() => download(url, GIB))).seconds;
}

const uploaders = {
  vitrine: {
    send: () => uploadToVitrine(GIB),
    remove: ({ id }) => vitrine.admin.delete(`/api/artifacts/${id}?permanent=true`),
  },
  bare: { send: () => upload(`${bare.url}/upload`, GIB), remove: () => rm(path.join(folder.path, "upload")) },
};

async function uploadRate({ send, remove }) {
  const { result, seconds } = await timed(send);
  await remove(result);
  return 1024 / seconds;
}

async function requestRate(urls) {
  const end = performance.now() + SMALL_SECONDS * 1000;
  let asked = 0;
  const nextUrl = () => performance.now() < end && urls[asked++ % urls.length];
  const connections = () => Promise.all(Array.from({ length: CONNECTIONS }, () => downloadAll(nextUrl, SMALL_BYTES)));
  const { result, seconds } = await timed(connections);
  return result.reduce((sum, count) => sum + count) / seconds;
}

const results = {
  "1 GiB download, MiB/s": await compare(0.8, await place(1, GIB), downloadRate),
  "1 GiB upload, MiB/s": await compare(0.7, uploaders, uploadRate),
  "80 KB downloads a second": await compare(0.3, await place(SMALL_FILES, SMALL_BYTES), requestRate),
};
console.table(results);
console.log(`Load average: ${loadavg()[0].toFixed(1)}.${nginx ? "" : " nginx is not installed."}`);
