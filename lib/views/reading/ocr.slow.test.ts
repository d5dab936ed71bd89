import { readFileSync } from "node:fs";
import { PDFDocument } from "pdf-lib";
import sharp from "sharp";
import { expect, test, vi } from "vitest";
import { documentFixture, uploadToRead } from "@/test/support/inspect-files";
import { makeMail } from "@/test/support/make-mail";
import { makePdf } from "@/test/support/make-pdf";
import { scratchFiles } from "@/test/support/scratch-files";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();
const scratch = scratchFiles();
const open = (fileName, content) => uploadToRead(server, fileName, content);
const OCR_NOTE = expect.stringContaining("read by OCR");

async function printed(lines) {
  const outputPath = scratch();
  await server.services.workers.run("drawPdfPage", {
    path: scratch(makePdf([lines])),
    page: 1,
    width: 1190,
    outputPath,
  });
  return sharp(readFileSync(outputPath)).extract({ left: 0, top: 0, width: 1190, height: 400 });
}

test("a scanned page is read once, marked, and found in the file and in the library", async () => {
  const { id, inspect, view } = await open("mixed-scan.pdf");
  expect(await inspect({ search: "penalty" })).toMatchObject({
    matches: [{ page: 2, isOcr: true }],
    notes: [OCR_NOTE],
  });
  const run = vi.spyOn(server.services.workers, "run");
  expect((await inspect()).text).toMatch(/cover sheet\n\n\[Page 2\]\n\[Read by OCR\]\n.*penalty.*\[Page 3\]/is);
  expect(await (await view("reading?limit=1")).json()).toMatchObject({ notes: [expect.stringContaining("page 2")] });
  const found = async () => JSON.stringify(await server.admin.get("/api/artifacts?q=penalty"));
  await expect.poll(found, { timeout: 15_000 }).toContain(id);
  expect(run.mock.calls.map(([name]) => name)).not.toContain("recognizeScans");
  run.mockRestore();
});

test("a TIFF is read by OCR", async () => {
  expect(await (await open("scan.tiff")).inspect()).toMatchObject({
    text: "[Page 1]\n[Read by OCR]\nUP\n\n[Page 2]\n[Read by OCR]\nUP",
    notes: [OCR_NOTE],
  });
});

test("a picture of text on a page that has text is read, and the page's own text is not read twice", async () => {
  const pdf = await PDFDocument.load(makePdf([["Typed heading"]]));
  const picture = await pdf.embedPng(await (await printed(["Maximum load 480 tonnes"])).png().toBuffer());
  pdf.getPage(0).drawImage(picture, { x: 50, y: 200, width: 476, height: 160 });
  const { text } = await (await open("a.pdf", Buffer.from(await pdf.save()))).inspect();
  expect(text).toBe("Typed heading\n\n[In pictures, read by OCR]\nMaximum load 480 tonnes");
});

test("a page that was scanned upside down is read", async () => {
  const lines = ["The bearing on the north pier has cracked", "and must be replaced before winter"];
  const { text } = await (await open("a.tif", await (await printed(lines)).rotate(180).tiff().toBuffer())).inspect();
  expect(text).toContain(lines[0]);
});

test("a scan that is attached to an e-mail is read", async () => {
  const result = await (
    await open("a.eml", makeMail("Scanned", { "b.pdf": documentFixture("mixed-scan.pdf") }))
  ).inspect();
  expect(result).toMatchObject({ text: expect.stringMatching(/penalty/i), notes: [OCR_NOTE] });
});
