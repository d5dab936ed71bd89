import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdir, rm } from "node:fs/promises";
import path from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { spawnServer } from "@/test/support/spawn-server";
import { MIB, sha256 } from "@/test/support/storage/stored";
import { tusRequests } from "@/test/support/storage/tus";
import { testEnvironment } from "@/test/support/test-environment";

const ownMounts = ["--user", "--map-root-user", "--mount"];
const canMount = spawnSync("unshare", [...ownMounts, "true"]).status === 0;

it.skipIf(!canMount)("a full disk is named, keeps nothing of the upload, and harms no other file", async () => {
  const env = await testEnvironment();
  const files = path.join(env.VITRINE_DATA_DIR, "files");
  await mkdir(files);
  const onSmallDisk = ["unshare", ...ownMounts, "sh", "-c", 'mount -t tmpfs -o size=8m small "$0" && exec "$@"', files];
  const { admin, stop } = await spawnServer(env, { wrapper: onSmallDisk });
  onTestFinished(() => stop().then(() => rm(env.VITRINE_DATA_DIR, { recursive: true })));
  const earlier = await admin.upload("earlier.png", randomBytes(5 * MIB));

  await expect(admin.upload("large.png", randomBytes(6 * MIB))).rejects.toMatchObject({
    status: 507,
    code: "storage_full",
    message: expect.stringContaining("storage is full"),
  });
  expect((await admin.get("/api/artifacts")).artifacts).toMatchObject([{ id: earlier.id }]);
  expect((await admin.get("/api/me")).usedBytes).toBe(5 * MIB);
  expect(sha256(await admin.download(earlier.id))).toBe(earlier.sha256);

  // The part fits, but not the joined file beside it. The upload waits until there is room.
  const tus = tusRequests(admin);
  const bytes = randomBytes(2.5 * MIB);
  const upload = await tus.start(bytes.length);
  expect((await tus.send(upload, 0, bytes)).status).toBe(507);
  await admin.delete(`/api/artifacts/${earlier.id}?permanent=true`);
  expect(await tus.offset(upload)).toBe(bytes.length - 1);
  const last = await tus.send(upload, bytes.length - 1, bytes.subarray(-1));
  expect(sha256(await admin.download(last.headers.get("artifact-id")))).toBe(sha256(bytes));
});
