import { randomBytes } from "node:crypto";
import { rm } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, it, onTestFinished, vi } from "vitest";
import { runVitrine, spawnServer } from "@/test/support/spawn-server";
import { END_LEASES, filesOnDisk, listAll, MIB, query, sha256 } from "@/test/support/storage/stored";
import { tusRequests } from "@/test/support/storage/tus";
import { testEnvironment } from "@/test/support/test-environment";

const KILLS = 20;
const killDelaysMs = await fc.sample(fc.integer({ min: 0, max: 400 }), { seed: 4, numRuns: KILLS });
const sizes = await fc.sample(fc.integer({ min: 1, max: 2 * MIB }), { seed: 4, numRuns: 97, unbiased: true });
const repeated = randomBytes(100_000);

/** The hash of every body that was sent, by file name. */
const sent = new Map();
/** Acknowledged, and never asked to go. */
const kept = new Set();
/** Their removal was acknowledged. */
const removed = new Set();
/** Resumable uploads whose end was not acknowledged. */
const unfinished = new Map();

function newFile() {
  const bytes = sent.size % 4 === 0 ? repeated : randomBytes(sizes[sent.size % sizes.length]);
  const name = `${sent.size}.png`;
  sent.set(name, sha256(bytes));
  return { name, bytes };
}

async function upload(client) {
  const { name, bytes } = newFile();
  return (await client.upload(name, bytes)).id;
}

async function resume(client, address) {
  const tus = tusRequests(client);
  const bytes = unfinished.get(address);
  let reply = await tus.head(address);
  while (!reply.headers.has("artifact-id")) {
    expect(reply.status).toBeLessThan(300);
    const offset = Number(reply.headers.get("upload-offset"));
    reply = await tus.send(address, offset, bytes.subarray(offset, offset + MIB / 2));
  }
  kept.add(reply.headers.get("artifact-id"));
  unfinished.delete(address);
}

const workloads = [
  async (client) => kept.add(await upload(client)),
  async (client) => kept.add(await upload(client)),
  async (client) => {
    const { name, bytes } = newFile();
    const address = await tusRequests(client).start(bytes.length, { filename: name });
    unfinished.set(address, bytes);
    await resume(client, address);
  },
  async (client) => {
    const id = await upload(client);
    await client.delete(`/api/artifacts/${id}?permanent=true`);
    removed.add(id);
  },
  async (client, env) => {
    const id = await upload(client);
    await query(env, `update artifacts set expires_at = 'epoch' where id = '${id}'`);
    removed.add(id);
    await client.post("/api/admin/purge");
  },
];

async function killDuringWork(server, delayMs) {
  const removedBefore = removed.size;
  let isKilled = false;
  const working = Promise.all(
    workloads.map(async (work) => {
      try {
        for (;;) await work(server.admin, server.env);
      } catch (error) {
        // Only a lost connection may end a workload.
        if (!isKilled || !(error instanceof TypeError)) throw error;
      }
    }),
  );
  await Promise.race([working, vi.waitUntil(() => removed.size > removedBefore, 60_000)]);
  await Promise.race([working, sleep(delayMs)]);
  isKilled = true;
  await server.stop("SIGKILL");
  await working;
}

async function expectWholeFiles(client, alreadyRead = new Set()) {
  const listed = (await listAll(client)).filter(({ state }) => state === "ready");
  const ids = new Set(listed.map(({ id }) => id));
  expect(kept.difference(ids), "lost").toEqual(new Set());
  expect(removed.intersection(ids), "brought back").toEqual(new Set());
  for (const { id, fileName } of listed.filter(({ id }) => !alreadyRead.has(id))) {
    expect(sha256(await client.download(id)), fileName).toBe(sent.get(fileName));
    alreadyRead.add(id);
  }
  return listed;
}

it(`${KILLS} kills during uploads, deletes and purges lose no file and list no partial one`, async () => {
  const env = await testEnvironment();
  let server = await spawnServer(env);
  onTestFinished(() => server.stop("SIGKILL").then(() => rm(env.VITRINE_DATA_DIR, { recursive: true })));
  const read = new Set();
  let interruptedWrites = 0;
  for (const delayMs of killDelaysMs) {
    await killDuringWork(server, delayMs);
    server = await spawnServer(env);
    interruptedWrites += (await query(env, "select 1 from blobs where state <> 'ready'")).length;
    await query(env, END_LEASES);
    await expectWholeFiles(server.admin, read);
  }
  expect(interruptedWrites, "the kills must have hit work under way").toBeGreaterThan(KILLS / 2);

  for (const address of unfinished.keys()) await resume(server.admin, address);
  // A delete that was cut off may have come only as far as the bin.
  await server.admin.delete("/api/library/bin");
  expect(await server.admin.post("/api/admin/purge")).toMatchObject({ quarantined: 0 });
  const listed = await expectWholeFiles(server.admin);
  expect(new Set(listed.map(({ fileName }) => fileName)).size, "one artifact an upload").toBe(listed.length);
  const { code, output } = await runVitrine(["storage", "verify"], env);
  expect({ code, output }).toEqual({ code: 0, output: expect.stringMatching(/0 missing, 0 corrupt, 0 orphaned\.\n$/) });
  expect(await filesOnDisk(env)).toHaveLength(new Set(listed.map((file) => file.sha256)).size);
}, 600_000);
