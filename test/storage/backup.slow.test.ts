import { randomBytes } from "node:crypto";
import { cp, mkdtemp, readFile, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseEnv } from "node:util";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { readConfig } from "@/lib/platform/config";
import { writeBackup } from "@/lib/server/backup/write-backup";
import { apiClient, signIn } from "@/test/support/api-client";
import { startFakeChannels } from "@/test/support/channels/fake-channels";
import { asSender } from "@/test/support/channels/sender";
import { runVitrine, spawnServer } from "@/test/support/spawn-server";
import { startAzurite } from "@/test/support/storage/azurite";
import { filesOnDisk, listAll, MIB, query, sha256 } from "@/test/support/storage/stored";
import { ADMIN_EMAIL, testEnvironment } from "@/test/support/test-environment";
import { createTestDatabase } from "@/test/support/test-postgres";
import { startTestServer } from "@/test/support/test-server";

let root;
const at = (...parts) => path.join(root, ...parts);
const saying = (code, words) => ({ code, output: expect.stringMatching(words) });
const newDatabase = async (name) => ({ VITRINE_DATA_DIR: at(name), DATABASE_URL: await createTestDatabase() });

beforeAll(async () => {
  root = await mkdtemp(path.join(tmpdir(), "vitrine-backup-"));
});
afterAll(() => rm(root, { recursive: true }));

describe("a backup of a server that is at work", () => {
  const NOTE = "tab\t, line\n, backslash \\N and 結果";
  let fakes;
  let files;
  let cookie;

  beforeAll(async () => {
    fakes = await startFakeChannels();
    const server = await spawnServer(await testEnvironment({ VITRINE_DATA_DIR: at("first") }, { embedded: true }));
    let isWorking = true;
    try {
      const { admin } = server;
      await asSender(admin, fakes).connect("whatsapp_business");
      ({ cookie } = await signIn(server.url, ADMIN_EMAIL));
      files = await Promise.all(
        [0, 1, 1000, 5 * MIB].map((size) => admin.upload(`結果 ${size}.png`, randomBytes(size))),
      );
      files.push(...(await admin.tool("create_artifact", { fileName: "note.md", text: NOTE })).artifacts);

      async function uploadAndDelete() {
        for (let last; isWorking; ) {
          const { id } = await admin.upload("busy.png", randomBytes(50_000));
          if (last) await admin.delete(`/api/artifacts/${last}?permanent=true`);
          last = id;
        }
      }
      const working = Promise.all([uploadAndDelete(), uploadAndDelete()]);
      const result = await runVitrine(["backup", at("backup")], server.env);
      isWorking = false;
      await working;
      expect(result).toEqual(saying(0, /Backed up the database and \d+ blobs/));
    } finally {
      await server.stop();
      await rm(at("first"), { recursive: true });
    }
  });
  afterAll(() => fakes?.close());

  async function expectEverythingWorks(env) {
    const server = await spawnServer({ ...env, ...fakes.env, PORT: "0", LOG_LEVEL: "error" });
    onTestFinished(() => server.stop());
    const listed = await listAll(server.admin);
    expect(listed.map(({ id }) => id)).toEqual(expect.arrayContaining(files.map(({ id }) => id)));
    for (const file of listed) expect(sha256(await server.admin.download(file.id))).toBe(file.sha256);
    expect(await runVitrine(["storage", "verify"], env)).toEqual(saying(0, /0 missing, 0 corrupt, 0 orphaned/));

    // One check for each generated secret: an old link, an old session and a stored credential.
    const oldLink = files.at(-1).publicUrl.replace(/^http:\/\/[^/]+/, server.url);
    expect(await (await fetch(oldLink)).text()).toBe(NOTE);
    expect(await apiClient(server.url, { cookie }).get("/api/me")).toMatchObject({ email: ADMIN_EMAIL });
    const sender = asSender(server.admin, fakes);
    const caption = env.VITRINE_DATA_DIR;
    expect(await sender.approved(await sender.askToSendPicture({ caption }))).toMatchObject({ status: "sent" });
    expect(fakes.meta.messages.at(-1)).toMatchObject({ caption });
  }

  it("is closed to other users of the machine", async () => {
    expect((await stat(at("backup"))).mode & 0o777).toBe(0o700);
    expect((await stat(at("backup", "secrets.env"))).mode & 0o777).toBe(0o600);
  });

  it("restores into an empty folder, and never over an installation", async () => {
    const env = { VITRINE_DATA_DIR: at("second") };
    expect(await runVitrine(["restore", at("backup")], env)).toEqual(saying(0, /Restored the database .*Z\.\n$/));
    await expectEverythingWorks(env);
    expect(await runVitrine(["restore", at("backup")], env)).toEqual(saying(1, /not empty/));
  });

  it("restores into an external PostgreSQL and a bucket, and is backed up from there", async () => {
    const azurite = await startAzurite();
    onTestFinished(azurite.stop);
    const env = { ...(await newDatabase("external")), ...azurite.env };
    expect(await runVitrine(["restore", at("backup")], env)).toEqual(saying(0, /set AUTH_SECRET, .*secrets\.env/));
    Object.assign(env, parseEnv(await readFile(at("backup", "secrets.env"), "utf8")));
    await expectEverythingWorks(env);

    expect(await runVitrine(["backup", at("rows")], env)).toEqual(saying(0, /0 blobs.*\n.*on Azure are not in it/));
    expect((await runVitrine(["backup", at("all"), "--with-buckets"], env)).code).toBe(0);
    const local = await newDatabase("local");
    const { AUTH_SECRET, Artifacts__SigningKey } = env;
    const otherKey = { AUTH_SECRET, Artifacts__SigningKey, Secrets__EncryptionKey: "another-key-0123456789" };
    const restored = await runVitrine(["restore", at("all")], { ...local, ...otherKey });
    expect(restored).toEqual(saying(0, /Stored credentials cannot be read until/));
    expect(await runVitrine(["storage", "verify"], { ...local, ...otherKey })).toEqual(saying(0, /on Local: 0 miss/));
  });

  const editManifest = async (folder, changes) => {
    const file = path.join(folder, "manifest.json");
    await writeFile(file, JSON.stringify({ ...JSON.parse(await readFile(file, "utf8")), ...changes }));
  };
  const firstFile = async (folder) => path.join(folder, "files", (await filesOnDisk({ VITRINE_DATA_DIR: folder }))[0]);

  it.each([
    ["a changed file", async (folder) => writeFile(await firstFile(folder), "other"), /corrupt in the backup \(1\)/],
    ["a broken table", (folder) => writeFile(`${folder}/database/users.tsv.gz`, "x"), /users\.tsv\.gz cannot be/],
    ["no manifest", (folder) => rm(`${folder}/manifest.json`), /not a complete backup/],
    ["a newer schema", (folder) => editManifest(folder, { migration: 9e12 }), /newer Vitrine/],
  ])("with %s is refused, and the database stays empty", async (name, spoil, cause) => {
    await cp(at("backup"), at(name), { recursive: true });
    await spoil(at(name));
    const env = await newDatabase(`${name} restored`);
    expect(await runVitrine(["restore", at(name)], env)).toEqual(saying(1, cause));
    expect(await query(env, "select 1 from pg_tables where schemaname = 'public'")).toEqual([]);
  });
});

it("a file that is deleted while the backup runs is whole in it, and gone after the next sweep", async () => {
  const server = await startTestServer();
  onTestFinished(() => server.stop());
  const { id } = await server.admin.upload("a.png", randomBytes(100));
  const client = server.services.db.$client;

  // The backup has its snapshot and has copied no file yet when it comes to wait for this table.
  let backingUp;
  await client.begin(async (holder) => {
    await holder`lock table purge_runs`;
    backingUp = writeBackup(readConfig(server.env), at("racing"), { withBuckets: false, onProgress() {} });
    const waiting = () => client`select 1 from pg_stat_activity
      where datname = current_database() and wait_event_type = 'Lock' and query like 'copy%'`;
    await expect.poll(waiting, { timeout: 30_000 }).toHaveLength(1);
    await server.admin.delete(`/api/artifacts/${id}?permanent=true`);
  });
  expect(await backingUp).toMatchObject({ copied: { blobs: 1, bytes: 100 }, isWhole: true });
  await server.admin.post("/api/admin/purge");
  expect(await filesOnDisk(server.env)).toEqual([]);
  expect(await runVitrine(["backup", at("racing")], server.env)).toEqual(saying(1, /is not empty/));
});
