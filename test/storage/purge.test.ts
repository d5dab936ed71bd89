import { randomBytes } from "node:crypto";
import { expect, it, onTestFinished, vi } from "vitest";
import { runSweep } from "@/lib/artifacts/lifecycle/sweep";
import { filesOnDisk, query, sha256 } from "@/test/support/storage/stored";
import { startTestServer, useTestServer } from "@/test/support/test-server";

const server = useTestServer();
const uploadMany = ({ admin }, count) =>
  Promise.all(Array.from({ length: count }, () => admin.upload("a.png", randomBytes(100))));
const pin = async ({ id }) =>
  (await server.admin.request(`/api/artifacts/${id}`, { method: "PATCH", json: { pinned: true } })).status;
/** A purge for which every unpinned file is due, while a pin still sees it as alive. */
const purge = () => runSweep({ ...server.services, now: () => new Date(Date.now() + 31 * 86_400_000) }, "admin");

async function expectOutcome(file, pinStatus) {
  if (pinStatus === 200) return expect(sha256(await server.admin.download(file.id))).toBe(file.sha256);
  expect(pinStatus).toBe(410);
  await expect(server.admin.download(file.id)).rejects.toMatchObject({ status: 410 });
}

/** Holds the file's row until each of `rivals`, started in this order, waits for it. */
async function queueOnRow({ id }, rivals) {
  const client = server.services.db.$client;
  const waiting = () => client`select 1 from pg_stat_activity
    where datname = current_database() and wait_event_type = 'Lock' and query like '%"artifacts"%'`;
  const started = [];
  await client.begin(async (holder) => {
    await holder`select 1 from artifacts where id = ${id} for update`;
    for (const rival of rivals) {
      started.push(rival());
      await vi.waitUntil(async () => (await waiting()).length >= started.length, 30_000);
    }
  });
  return Promise.all(started);
}

it("a pin that reaches the row before the purge wins", async () => {
  const [file] = await uploadMany(server, 1);
  expect(await queueOnRow(file, [() => pin(file), purge])).toMatchObject([200, { expired: 0 }]);
  await expectOutcome(file, 200);
});

it("a pin that reaches the row after the purge is told that it lost", async () => {
  const [file] = await uploadMany(server, 1);
  expect(await queueOnRow(file, [purge, () => pin(file)])).toMatchObject([{ expired: 1 }, 410]);
  await expectOutcome(file, 410);
});

it("of many pins that race two purges, each is told the truth", async () => {
  const files = await uploadMany(server, 60);
  const pins = files.map(pin);
  await Promise.race(pins);
  const purges = await Promise.all([purge(), purge()]);
  const statuses = await Promise.all(pins);
  for (const [index, file] of files.entries()) await expectOutcome(file, statuses[index]);
  expect(purges[0].expired + purges[1].expired).toBe(statuses.filter((status) => status === 410).length);
});

it("an upload of equal bytes that races their purge keeps them", async () => {
  for (let round = 0; round < 10; round++) {
    const bytes = randomBytes(100);
    const { id } = await server.admin.upload("old.png", bytes);
    const [copy] = await Promise.all([
      server.admin.upload("new.png", bytes),
      server.admin.delete(`/api/artifacts/${id}?permanent=true`),
    ]);
    expect(await server.admin.download(copy.id)).toEqual(bytes);
  }
});

it("the workers of two servers purge once an interval, and more than one batch", async () => {
  const first = await startTestServer({ Artifacts__PurgeIntervalHours: "0.001" });
  const second = await startTestServer(first.env);
  onTestFinished(() => second.stop({ keepData: true }).then(() => first.stop()));
  await uploadMany(first, 210);
  await query(first.env, "update artifacts set expires_at = now()");

  const runs = () => query(first.env, "select * from purge_runs where trigger = 'schedule' order by created_at");
  const purged = (rows) => rows.reduce((sum, { counts }) => sum + counts.expired, 0);
  await vi.waitFor(async () => expect(purged(await runs())).toBe(210), { timeout: 60_000, interval: 250 });
  expect(await filesOnDisk(first.env)).toEqual([]);
  const times = (await runs()).map((run) => run.created_at);
  for (const [index, time] of times.slice(1).entries()) expect(time - times[index]).toBeGreaterThanOrEqual(3600);
});
