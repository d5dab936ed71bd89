import { spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { rm } from "node:fs/promises";
import { expect, it, onTestFinished, vi } from "vitest";
import { signIn } from "@/test/support/api-client";
import { beginChat } from "@/test/support/chat";
import { spawnServer } from "@/test/support/spawn-server";
import { MIB, sha256 } from "@/test/support/storage/stored";
import { ADMIN_EMAIL, testEnvironment } from "@/test/support/test-environment";

const ownMounts = ["--user", "--map-root-user", "--mount"];
const canMount = spawnSync("unshare", [...ownMounts, "true"]).status === 0;

/** Mounts a small file system that outlasts the server, and gives the command that runs a program beside it. */
async function mountSmallDisk(folder) {
  const script = 'mount -t tmpfs -o size=280m small "$0" && echo mounted && exec cat';
  const holder = spawn("unshare", [...ownMounts, "sh", "-c", script, folder]);
  onTestFinished(() => once(holder.stdin.end() && holder, "close").then(() => rm(folder, { recursive: true })));
  await once(holder.stdout, "data");
  return ["nsenter", `--target=${holder.pid}`, "--user", "--mount", "--preserve-credentials"];
}

it.skipIf(!canMount)(
  "a disk that holds the database and fills can be emptied from inside",
  { timeout: 240_000 },
  async () => {
    const env = await testEnvironment({}, { embedded: true });
    const wrapper = await mountSmallDisk(env.VITRINE_DATA_DIR);
    let server = await spawnServer(env, { wrapper });
    onTestFinished(() => server.stop());
    const health = async () => (await server.admin.request("/api/health")).status;
    const full = { status: 507, code: "storage_full" };
    const chat = await beginChat(server.admin);
    expect(await health()).toBe(200);

    const files = [];
    async function fill(bytes) {
      // As a stream, so that the size is not known beforehand.
      for (;;) files.push(await server.admin.upload("a.png", new Blob([randomBytes(bytes)]).stream()));
    }
    await Promise.all([1, 2, 3].map(() => expect(fill(8 * MIB)).rejects.toMatchObject(full)));
    await expect(fill(MIB)).rejects.toMatchObject(full);
    const inline = { name: "a.txt", text_body: "a".repeat(3 * MIB) };
    await expect(server.admin.post(`${chat.base}/artifacts`, inline)).rejects.toMatchObject(full);
    await expect(server.admin.get("/api/health")).rejects.toThrow(/^503 .*disk is full/);
    await server.admin.delete(`/api/artifacts/${files.pop().id}`);

    // Another program takes the reserve while the server is down.
    await server.stop();
    const [command, ...inside] = wrapper;
    spawnSync(command, [...inside, "sh", "-c", 'cat /dev/zero > "$0/other"', env.VITRINE_DATA_DIR]);
    server = await spawnServer(env, { wrapper });
    expect(await health()).toBe(503);
    const person = await signIn(server.url, ADMIN_EMAIL);
    const [kept, ...rest] = files;
    for (const { id } of rest) await person.delete(`/api/artifacts/${id}?permanent=true`);
    await vi.waitFor(async () => expect(await health()).toBe(200));
    expect(sha256(await person.download(kept.id))).toBe(kept.sha256);
    await server.admin.upload("again.png", randomBytes(MIB));
  },
);
