import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { useTestServer } from "@/test/support/test-server";
import { targetOf } from "./download-file";
import { Client } from "./vitrine-client";

const server = useTestServer();
const folder = mkdtempSync(path.join(tmpdir(), "vitrine-client-"));
vi.stubEnv("XDG_CACHE_HOME", folder);
afterAll(() => rmSync(folder, { recursive: true }));

const MIB = 2 ** 20;
const connectAs = async (options) =>
  new Client({ url: server.url, apiKey: (await server.admin.addUser()).key, ...options });
function write(name, content) {
  writeFileSync(path.join(folder, name), content);
  return path.join(folder, name);
}

/** A way to the server that breaks each connection after `limit` bytes in either direction. */
async function startBadLine(limit) {
  const line = { sentBytes: 0 };
  const proxy = createServer((near) => {
    const far = connect(Number(new URL(server.url).port), "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.pipe(to);
      from.on("error", () => {}).on("close", () => to.end());
      from.on("data", (chunk) => {
        line.sentBytes += chunk.length;
        if (from.bytesRead > limit) near.destroy();
      });
    }
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => void proxy.close());
  return Object.assign(line, { url: `http://127.0.0.1:${proxy.address().port}` });
}

test("a file goes up and comes down whole over a line that keeps breaking", async () => {
  const bytes = randomBytes(5 * MIB);
  const client = await connectAs({ url: (await startBadLine(2 * MIB)).url });
  const seen = [];
  const { id, fileName } = await client.upload(write("Größe.bin", bytes), { onProgress: (...both) => seen.push(both) });
  expect([fileName, seen.at(-1)]).toEqual(["Größe.bin", [5 * MIB, 5 * MIB]]);
  const saved = await client.download(id, folder);
  expect([path.basename(saved), readFileSync(saved).equals(bytes)]).toEqual(["Größe (2).bin", true]);
  expect(readdirSync(folder).filter((name) => name.endsWith(".part"))).toEqual([]);
});

test("an upload that failed goes on where it stopped when it is called again", async () => {
  const line = await startBadLine(4 * MIB);
  const client = await connectAs({ url: line.url, retrySeconds: 0 });
  const file = write("resumed.bin", randomBytes(6 * MIB));
  await expect(client.upload(file)).rejects.toMatchObject({ code: "unreachable" });
  const received = () =>
    server.services.db.execute("select 1 from uploads where received_bytes between 1 and size_bytes - 1");
  await vi.waitFor(async () => expect(await received()).toHaveLength(1), 30_000);
  expect((await client.upload(file)).sizeBytes).toBe(6 * MIB);
  expect(line.sentBytes).toBeLessThan(9 * MIB);
});

test("a file that changes during its upload is refused", async () => {
  const file = write("growing.log", randomBytes(3 * MIB));
  const upload = (await connectAs()).upload(file, { onProgress: () => appendFileSync(file, "more") });
  await expect(upload).rejects.toMatchObject({ code: "file_changed" });
});

test("it lists, runs tools, sends messages and shares", async () => {
  const client = await connectAs();
  const { id: projectId } = await client.request("POST", "/api/projects", { name: "Reactor" });
  const empty = await client.upload(write("empty.csv", ""), { projectId });
  const [note] = (await client.runTool("create_artifact", { fileName: "a.md", text: "é" })).artifacts;
  expect((await client.list()).map(({ id }) => id)).toEqual([note.id, empty.id]);
  expect(await client.list({ projectId })).toMatchObject([{ contentType: "text/csv", sizeBytes: 0 }]);
  expect(await (await fetch((await client.share(note.id)).downloadUrl)).text()).toBe("é");
  await expect(client.sendMessage("Hello")).rejects.toMatchObject({ code: "no_model", status: 409 });
  await expect((await connectAs()).download(note.id, folder)).rejects.toMatchObject({
    name: "VitrineError",
    status: 404,
  });
});

test.each([
  ["../../etc/x", "_.._etc_x"],
  ["..", "file"],
  [".profile", "profile"],
  [`${"é".repeat(250)}.csv`, `${"é".repeat(110)}.csv`],
])("a download named %s stays in its folder", async (name, expected) => {
  expect(await targetOf(folder, name)).toBe(path.join(folder, expected));
});
