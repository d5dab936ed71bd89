import { randomBytes } from "node:crypto";
import { rm } from "node:fs/promises";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { eq, isNull, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/postgres-js";
import { beforeAll, describe, expect, it } from "vitest";
import { artifacts } from "@/db/schema/artifacts";
import { blobs } from "@/db/schema/blobs";
import { uploads } from "@/db/schema/uploads";
import { users } from "@/db/schema/users";
import { selectArtifacts } from "@/lib/artifacts/artifact";
import { migrateStorage } from "@/lib/artifacts/blobs/migrate-storage";
import { captureArtifact } from "@/lib/artifacts/capture-artifact";
import { deleteArtifact } from "@/lib/artifacts/lifecycle/bin";
import { purgeArtifacts, purgeExpired } from "@/lib/artifacts/lifecycle/purge-artifacts";
import { blobSweeps } from "@/lib/artifacts/lifecycle/sweep-blobs";
import { openArtifact } from "@/lib/artifacts/open-artifact";
import { appendToUpload } from "@/lib/artifacts/uploads/append-to-upload";
import { finishUpload } from "@/lib/artifacts/uploads/finish-upload";
import { createUpload, requireUpload } from "@/lib/artifacts/uploads/upload";
import { principalOf } from "@/lib/auth/principal";
import { createLocalStorage } from "@/lib/storage/local-storage";
import { chunksOf } from "@/test/support/storage/conformance";
import { END_LEASES, filesOnDisk, sha256 } from "@/test/support/storage/stored";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();
let services;
let principal;

beforeAll(async () => {
  // A second folder plays the provider that blobs move to.
  const folders = { Local: "files", S3: "files/.second" };
  const storage = async (provider = "Local") =>
    createLocalStorage({ directory: path.join(server.env.VITRINE_DATA_DIR, folders[provider]) });
  services = { ...server.services, storage, log: server.services.log.child({}, { level: "silent" }) };
  const [user] = await services.db.update(users).set({ quotaBytes: 1e6 }).returning();
  principal = principalOf(user);
});

/** Calls `step` before each statement, after each commit, and on both sides of each call to storage. */
function withSteps(step) {
  const around =
    (call) =>
    async (...args) => {
      step();
      const result = await call(...args);
      step();
      return result;
    };
  const db = drizzle(services.db.$client, { casing: "snake_case", logger: { logQuery: step } });
  db.transaction = around(db.transaction.bind(db));
  async function storage(provider) {
    const real = await services.storage(provider);
    const open = (key) => around(async () => {})().then(() => real.open(key));
    return { ...real, open, put: around(real.put), delete: around(real.delete) };
  }
  return { ...services, db, storage };
}

const capture = (on, bytes) =>
  captureArtifact(on, { ownerId: principal.userId, origin: "uploaded", fileName: "a.png", bytes });

async function sendRest(on, id, bytes) {
  const upload = await requireUpload(on, principal, id);
  await appendToUpload(on, upload, chunksOf(bytes.subarray(upload.receivedBytes)));
  await finishUpload(on, principal, id);
}

/** Each sets the scene and gives `run`, with the numbers of files allowed after a failure and after success. */
const operations = {
  "an upload": async (bytes) => ({ run: (on) => capture(on, bytes), failed: [0, 1], done: 1 }),
  async "an upload of bytes that the owner has"(bytes) {
    await capture(services, bytes);
    return { run: (on) => capture(on, bytes), failed: [1, 2], done: 2 };
  },
  async "a resumable upload"(bytes) {
    const upload = await createUpload(services, principal, bytes.length, { filename: "a.png" });
    await appendToUpload(services, upload, chunksOf(bytes.subarray(0, 10)));
    return { run: (on) => sendRest(on, upload.id, bytes), failed: [0, 1], done: 1, resumes: true };
  },
  async "a delete"(bytes) {
    const { id } = await capture(services, bytes);
    return { run: (on) => deleteArtifact(on, principal, id, { permanent: true }), failed: [0, 1], done: 0 };
  },
  async "a delete of one of two copies"(bytes) {
    const [{ id }] = [await capture(services, bytes), await capture(services, bytes)];
    return { run: (on) => deleteArtifact(on, principal, id, { permanent: true }), failed: [1, 2], done: 1 };
  },
  async "a purge"(bytes) {
    const { id } = await capture(services, bytes);
    await services.db
      .update(artifacts)
      .set({ expiresAt: new Date(0) })
      .where(eq(artifacts.id, id));
    return { run: (on) => purgeExpired(on).then(() => sweepBlobs(on)), failed: [0, 1], done: 0, resumes: true };
  },
  async "a move to another provider"(bytes) {
    await capture(services, bytes);
    return { run: (on) => migrateStorage(on, { to: "S3", keepSeconds: 0 }), failed: [1], done: 1, resumes: true };
  },
};

/** Every artifact that is not a tombstone must be whole. Gives their number. */
async function countWholeFiles(bytes) {
  const live = await selectArtifacts(services.db, principal.userId).where(isNull(artifacts.purgedAt));
  for (const artifact of live) {
    expect(sha256(await buffer(await (await openArtifact(services, artifact)).open()))).toBe(sha256(bytes));
  }
  return live.length;
}

async function sweepBlobs(on) {
  const counts = {};
  for (const step of blobSweeps) Object.assign(counts, await step(on));
  return counts;
}

async function expectSweepToLeaveOnly(bytes, files) {
  expect(await sweepBlobs(services)).toMatchObject({ quarantined: 0 });
  expect(await countWholeFiles(bytes)).toBe(files);
  const rows = await services.db.select().from(blobs);
  expect(rows.map((row) => row.state)).toEqual(files > 0 ? ["ready"] : []);
  expect(await filesOnDisk(server.env)).toEqual(
    rows.map(({ provider, key }) => (provider === "S3" ? `.second/${key}` : key)),
  );
}

describe.each([
  ["one step fails", (step, at) => step === at],
  ["every step fails from one on, as in a crash", (step, at) => step >= at],
])("when %s", (_, fails) => {
  it.each(Object.keys(operations))("%s loses nothing, and the sweep leaves nothing stray", async (name) => {
    let at = 0;
    for (let steps = Infinity; at++ <= steps; ) {
      const bytes = randomBytes(100);
      const { run, failed, done, resumes } = await operations[name](bytes);
      let step = 0;
      const failing = withSteps(() => {
        if (fails(++step, at)) throw new Error("injected");
      });
      const succeeded = await run(failing).then(
        () => true,
        (error) => void expect(String(error.cause ?? error)).toContain("injected"),
      );
      if (step < at) steps = step;

      let files = await countWholeFiles(bytes);
      expect(succeeded ? [done] : failed, `after step ${at}`).toContain(files);
      await services.db.execute(sql.raw(END_LEASES));
      if (resumes) {
        await run(services);
        files = done;
      }
      await expectSweepToLeaveOnly(bytes, files);
      await purgeArtifacts(services, undefined);
      await services.db.delete(uploads);
      // Empty folders would pile up, and slow every later listing.
      await rm(path.join(server.env.VITRINE_DATA_DIR, "files"), { recursive: true });
      await (await services.storage()).check();
    }
    expect(at).toBeGreaterThan(10);
  });
});

it("an upload that the sweep took for abandoned is refused, and leaves no bytes", async () => {
  const real = await services.storage();
  async function put(key, body) {
    await services.db.execute(sql.raw(END_LEASES));
    await sweepBlobs(services);
    await real.put(key, body);
  }
  await expect(capture({ ...services, storage: async () => ({ ...real, put }) }, randomBytes(100))).rejects.toThrow(
    "stalled",
  );
  expect(await filesOnDisk(server.env)).toEqual([]);
});
