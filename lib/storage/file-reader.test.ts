import { randomBytes } from "node:crypto";
import { mkdtemp, open, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startHttpServer } from "../../test/support/http-server.ts";
import { MIB, sha256 } from "../../test/support/storage/stored.ts";
import { FileReader } from "./file-reader.ts";

// More than a loopback connection buffers, so that writes have to wait.
const bytes = randomBytes(24 * MIB + 5);
let source;

beforeAll(async () => {
  source = path.join(await mkdtemp(path.join(tmpdir(), "vitrine-reader-")), "file");
  await writeFile(source, bytes);
});
afterAll(() => rm(path.dirname(source), { recursive: true }));

async function serve(range) {
  const file = await open(source);
  const server = await startHttpServer((_, response) => new FileReader(file, range).sendTo(response));
  onTestFinished(server.close);
  return { response: await fetch(server.url), closing: () => expect.poll(() => file.fd, { timeout: 10_000 }).toBe(-1) };
}

test.each([undefined, { start: 7, end: 7 }, { start: 0, end: MIB - 1 }, { start: 3, end: bytes.length - 2 }])(
  "the range %j is sent whole, and the file is closed",
  async (range) => {
    const { response, closing } = await serve(range);
    expect(sha256(await response.bytes())).toBe(sha256(range ? bytes.subarray(range.start, range.end + 1) : bytes));
    await closing();
  },
);

test("a client that leaves frees the file", async () => {
  const { response, closing } = await serve();
  await response.body.cancel();
  await closing();
});

test("a file that is too short fails, and does not pass for whole", async () => {
  const range = { start: 0, end: bytes.length };
  await expect(buffer(new FileReader(await open(source), range))).rejects.toThrow("shorter");
  const { response, closing } = await serve(range);
  await expect(response.bytes()).rejects.toThrow("terminated");
  await closing();
});
