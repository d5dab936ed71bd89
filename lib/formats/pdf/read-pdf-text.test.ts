import { constants, deflateRawSync, deflateSync } from "node:zlib";
import { afterAll, describe, expect, test } from "vitest";
import { createWorkerPool } from "@/lib/workers/worker-pool";
import { makePdf } from "@/test/support/make-pdf";
import { hasSamples, samplePath, samples } from "@/test/support/samples";
import { scratchFiles } from "@/test/support/scratch-files";

const scratch = scratchFiles();
const workers = createWorkerPool();
afterAll(() => workers.close());

const readPath = (path, options = {}) => workers.run("readPdfText", { path, maxCharacters: 20_000, ...options });
const read = (bytes, options = {}) => readPath(scratch(bytes), options);
const report = makePdf([["Loads", "Wind governs"], ["Deflection"], ["Summary"]]);

test("gives the text of each page and the outline", async () => {
  expect(await read(report)).toEqual({
    pages: 3,
    outline: [1, 2, 3].map((page) => ({ title: `Chapter ${page}`, level: 1, page })),
    texts: [
      { page: 1, text: "Loads\nWind governs" },
      { page: 2, text: "Deflection" },
      { page: 3, text: "Summary" },
    ],
  });
});

test("following `next` reads everything once", async () => {
  let text = "";
  for (let next = {}; next; ) {
    const result = await read(report, { ...next, maxCharacters: 7 });
    text += result.texts.map((page) => page.text).join("");
    next = result.next;
  }
  expect(text).toBe("Loads\nWind governsDeflectionSummary");
});

test("a page past the end says where the document ends", async () => {
  await expect(read(report, { page: 4 })).rejects.toThrow("ends at page 3");
});

test.each([
  ["an empty file", Buffer.alloc(0), "is empty"],
  ["another format", Buffer.from("time,stress\n0,1\n"), "not a PDF"],
  ["a cut-off file", report.subarray(0, 700), "cut off"],
  ["a file with nothing inside", Buffer.from("%PDF-1.7\nnothing\n%%EOF"), "damaged"],
])("refuses %s", async (_name, bytes, message) => {
  await expect(read(bytes)).rejects.toMatchObject({
    code: "unreadable_file",
    message: expect.stringContaining(message),
  });
});

test("a page count that the file cannot back is not believed", async () => {
  const boastful = Buffer.from(report.toString("latin1").replace("/Count 3", "/Count 2000000000"), "latin1");
  expect((await read(boastful)).pages).toBe(3);
});

test("a decompression bomb is stopped, and the next file is read", async () => {
  const block = deflateRawSync(Buffer.alloc(2 ** 24, " "), { finishFlush: constants.Z_FULL_FLUSH });
  const eightGib = Buffer.concat([Buffer.from([0x78, 0x9c]), ...Array(512).fill(block)]);
  const bomb = makePdf([{ deflated: deflateSync(eightGib), times: 2 }]);
  await expect(read(bomb)).rejects.toMatchObject({ code: "limit_exceeded" });
  expect((await read(report)).pages).toBe(3);
});

describe.skipIf(!hasSamples)("samples", () => {
  const squeeze = (text) => text.replace(/\s/g, "");

  test.each(samples("pdf/"))("%s agrees with Poppler", async (name, expected) => {
    const result = await readPath(samplePath(name), { page: 1, password: expected.password ?? undefined });
    expect(result.pages).toBe(expected.pages);
    expect(squeeze(result.texts[0].text)).toContain(squeeze(expected.page1_phrase));
  });

  test("a missing password and a wrong one are told apart", async () => {
    const file = samplePath("pdf/password.pdf");
    await expect(readPath(file)).rejects.toMatchObject({ code: "password_required" });
    await expect(readPath(file, { password: "guess" })).rejects.toThrow("does not open");
  });

  test("what was typed into a form is part of the text", async () => {
    expect((await readPath(samplePath("pdf/form.pdf"))).texts[0].text).toContain("[Field First Name: Alice]");
  });
});
