// Has a released Vitrine write a data folder and a backup, and records what it answers about them.
//   node test/upgrade/write-fixture.ts <a built checkout of the release> test/upgrade/<its version>
// A fixture stands for users' data: add one for each release, and never write an old one again.
import { execFileSync, spawn } from "node:child_process";
import { hash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { constants, zstdCompressSync } from "node:zlib";
import { startScriptedModel } from "../../e2e/support/scripted-model.ts";
import { apiClient, PASSWORD } from "../support/api-client.ts";
import { picture } from "../support/channels/media.ts";

const [release, target] = process.argv.slice(2).map((folder) => path.resolve(folder));
const folder = mkdtempSync(path.join(tmpdir(), "vitrine-"));
const model = await startScriptedModel();
const adminKey = "made-up-admin-key-0123456789abcdef0123456789";
const env = {
  ...model.env,
  PATH: process.env.PATH,
  PORT: "0",
  VITRINE_DATA_DIR: "data",
  Bootstrap__AdminEmail: "admin@example.test",
  Bootstrap__AdminPassword: PASSWORD,
  Bootstrap__ApiKey: adminKey,
};
const bin = path.join(release, "bin/vitrine.js");
const server = spawn(process.execPath, [bin, "start", "--api-only"], { cwd: folder, env });
let output = "";
server.stdout.on("data", (chunk) => (output += chunk));
while (!/ready at \S+\n/.test(output)) await sleep(100);
const admin = apiClient(/ready at (\S+)/.exec(output)[1], adminKey);

async function useIt() {
  const ada = await admin.addUser({ email: "ada@example.test", quotaBytes: 2 ** 30 });
  const grace = await admin.addUser({ email: "grace@example.test" });
  const lin = await admin.addUser({ email: "lin@example.test" });
  await admin.patch("/api/admin/retention", { defaultDays: 45, maxDays: 400 });
  await admin.post("/api/admin/invitations", { email: "new@example.test" });
  await ada.patch("/api/me", { assetRetentionDays: 90 });

  const { id: projectId } = await ada.post("/api/projects", { name: "Bridge", description: "Span 2" });
  await ada.post(`/api/projects/${projectId}/members`, { email: grace.email, role: "editor" });
  await ada.post(`/api/projects/${projectId}/members`, { email: lin.email, role: "viewer" });
  await ada.patch(`/api/projects/${projectId}/brand`, { color: "#225588", footer: "Bridge team" });

  const first = await ada.upload("報告 100%.md", "# Report\n\nThe foundation rests on clay.", { projectId });
  await ada.patch(`/api/artifacts/${first.id}`, { pinned: true, tags: ["soil"], description: "Survey" });
  await grace.upload("報告 100%.md", "# Report\n\nThe foundation rests on rock.", { replaces: first.id });
  const table = await ada.upload("loads.csv", "span,kN\n1,20\n2,35\n");
  const photo = await ada.upload("site.png", await picture(64, 48).png().toBuffer(), { projectId });
  const mesh = await ada.upload("cubes.exo", readFileSync("test/fixtures/meshes/cubes-cdf1.exo"));
  const binned = await ada.upload("old.txt", "Thrown out");
  await ada.delete(`/api/artifacts/${binned.id}`);

  const shared = await grace.post("/api/conversations", { projectId, title: "Site visit" });
  const input = { title: "Minutes", body: "Span 2 sags by a hand's breadth.", format: "pdf" };
  model.script("Write it up", [{ tool: "generate_document", input }, "Here are the minutes."]);
  const [minutes] = (await grace.say(shared.id, "Write it up", { artifactIds: [photo.id] })).artifacts;
  await ada.say(shared.id, "Thank you");
  const own = await ada.post("/api/conversations", { title: "Loads" });
  await ada.say(own.id, "", { tool: { name: "generate_zip", input: { fileName: "a.zip", artifactIds: [table.id] } } });
  await ada.post(`/api/conversations/${own.id}/artifacts`, { name: "peaks", json_body: { kN: [20, 35] } });

  const previews = [photo, minutes].map(({ id }) => `/api/artifacts/${id}/views/thumbnail`);
  for (const preview of previews) while ((await ada.request(preview)).status === 202) await sleep(200);
  const inspections = [];
  for (const { id } of [table, mesh, minutes]) {
    const { format, nodes, pages } = await ada.tool("inspect_artifact", { artifactId: id });
    inspections.push({ id, result: { format, nodes, pages } });
  }
  while ((await ada.get("/api/artifacts?q=breadth")).artifacts.length === 0) await sleep(200);

  const { downloadUrl } = await ada.post(`/api/artifacts/${first.id}/shares`);
  const connection = await ada.post("/api/connections", {
    service: "whatsapp_business",
    name: "Site phone",
    settings: { accessToken: "made-up-access-token", phoneNumberId: "1234567890" },
    grants: [{ projectId }],
  });

  const ofConversation = ({ id }) => ["", "/messages", "/artifacts"].map((end) => `/api/conversations/${id}${end}`);
  const ofMember = [
    ...["me", "keys", "artifacts", "conversations", "shares", "projects"].map((name) => `/api/${name}`),
    ...["members", "brand"].map((name) => `/api/projects/${projectId}/${name}`),
    ...["q=clay", "q=breadth", "deleted=true"].map((query) => `/api/artifacts?${query}`),
    `/api/artifacts/${first.id}/versions`,
    ...ofConversation(shared),
  ];
  const readers = [
    [admin, ["users", "retention", "invitations"].map((name) => `/api/admin/${name}`)],
    [ada, [...ofMember, ...ofConversation(own), `/api/connections/${connection.id}`]],
    [grace, ofMember],
    [lin, ofMember],
  ];
  const answers = [];
  for (const [client, paths] of readers) {
    for (const path of paths) answers.push({ key: client.key, path, body: await client.get(path) });
  }
  const files = {};
  for (const { id } of (await ada.get("/api/artifacts")).artifacts) files[id] = hash("sha256", await ada.download(id));
  const { pathname, search } = new URL(downloadUrl);
  const things = {
    sharePath: pathname + search,
    documentId: first.id,
    binnedId: binned.id,
    connectionId: connection.id,
  };
  return { writtenAt: new Date(), email: ada.email, ...things, previews, inspections, files, answers };
}

try {
  // Links name the server's port and the time of the request.
  const changing = /^(url|publicUrl|downloadUrl|webhookUrl|linksExpireAt|lastUsedAt)$/;
  const record = JSON.stringify(await useIt(), (name, value) => (changing.test(name) ? undefined : value));
  writeFileSync(path.join(folder, "record.json"), record);
  execFileSync(process.execPath, [bin, "backup", "backup"], { cwd: folder, env });
} finally {
  server.kill();
  await Promise.all([once(server, "close"), model.mock.stop()]);
}
const logs = ["--exclude=server.log", "--exclude=postmaster.opts"];
const tar = execFileSync("tar", ["-c", ...logs, "data", "backup", "record.json"], { cwd: folder, maxBuffer: 2 ** 28 });
const params = {
  [constants.ZSTD_c_compressionLevel]: 17,
  [constants.ZSTD_c_windowLog]: 27,
  [constants.ZSTD_c_enableLongDistanceMatching]: 1,
};
writeFileSync(`${target}.tar.zst`, zstdCompressSync(tar, { params }));
rmSync(folder, { recursive: true });
