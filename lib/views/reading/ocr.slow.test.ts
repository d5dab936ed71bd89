import { readFileSync } from "node:fs";
import { Document, ImageRun, Packer, Paragraph } from "docx";
import { PDFDocument } from "pdf-lib";
import sharp from "sharp";
import { expect, test, vi } from "vitest";
import { documentFixture, tableRows, uploadToRead } from "@/test/support/inspect-files";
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

test("a ruled table in a scan keeps its columns, and the places of its lines are served", async () => {
  const typed = await PDFDocument.create();
  const page = typed.addPage([420, 200]);
  const rows = [
    ["Details", "Paid out", "Paid in"],
    ["Grocer", "45.10", ""],
    ["Salary", "", "2,100.00"],
    ["Rent", "800.00", ""],
    ["Bank", "12.00", "15.00"],
  ];
  for (const [line, row] of rows.entries()) {
    for (const [at, text] of row.entries()) page.drawText(text, { x: 35 + 120 * at, y: 160 - 18 * line, size: 11 });
  }
  for (const x of [30, 150, 270]) page.drawRectangle({ x, y: 30, width: 120, height: 145, borderWidth: 1, opacity: 0 });
  const outputPath = scratch();
  await server.services.workers.run("drawPdfPage", {
    path: scratch(await typed.save()),
    page: 1,
    width: 1400,
    outputPath,
  });
  const scan = await PDFDocument.create();
  scan.addPage([420, 200]).drawImage(await scan.embedPng(readFileSync(outputPath)), { width: 420, height: 200 });

  const { inspect, view } = await open("a.pdf", Buffer.from(await scan.save()));
  expect(tableRows((await inspect()).text)).toEqual(rows);
  const { pages } = await (await view("ocr-lines")).json();
  expect(pages[0].lines.find(({ text }) => text === "45.10")).toMatchObject({
    x: expect.closeTo(155 / 420, 1),
    y: expect.closeTo(50 / 200, 1),
  });
});

test("a picture of text in a document is read, and marked", async () => {
  const picture = await (await printed(["Maximum load 480 tonnes"])).png().toBuffer();
  const run = new ImageRun({ type: "png", data: picture, transformation: { width: 400, height: 130 } });
  const children = [new Paragraph("Before"), new Paragraph({ children: [run] }), new Paragraph("After")];
  const { inspect } = await open("a.docx", await Packer.toBuffer(new Document({ sections: [{ children }] })));
  const { text, notes } = await inspect();
  expect(text).toMatch(/^Before\n\n\[Embedded figure 1.*read by OCR: Maximum load 480 tonnes\]\n\nAfter$/s);
  expect(notes[0]).toContain("Text on figure 1 was read by OCR");
});

test("while OCR is at work, the preview has the other pages and says what is missing", async () => {
  const { workers } = server.services;
  const [run, held] = [workers.run.bind(workers), Promise.withResolvers()];
  const spy = vi.spyOn(workers, "run").mockImplementation(async (name, input, options) => {
    if (name !== "recognizeScans") return run(name, input, options);
    options.onProgress(0.5);
    await held.promise;
    return run(name, input, options);
  });
  const pdf = await PDFDocument.load(documentFixture("mixed-scan.pdf"));
  pdf.getPage(0).drawText("Second copy", { x: 50, y: 50 });
  const { view } = await open("copy.pdf", Buffer.from(await pdf.save()));
  const reading = async () => (await view("reading")).json();
  await expect.poll(reading, { timeout: 15_000 }).toMatchObject({
    ocrProgress: 0.5,
    notes: [expect.stringContaining("still reading page 2 (50% done)")],
    parts: [{ text: expect.stringContaining("Second copy") }, { text: "" }, { page: 3 }],
  });
  held.resolve();
  await expect.poll(reading, { timeout: 20_000 }).toMatchObject({ notes: [OCR_NOTE] });
  spy.mockRestore();
});

test("an added language is read, and a file that is none says which setting to check", async () => {
  const pdf = await PDFDocument.create();
  pdf.addPage([300, 100]).drawText("Die Größe der Brücke prüfen", { x: 20, y: 50, size: 14 });
  const path = scratch(await pdf.save());
  const recognize = (language) =>
    server.services.workers.run("recognizeScans", {
      path,
      kind: "pdf",
      scans: [{ page: 1 }],
      languages: [language],
      outputPath: scratch(),
    });
  expect(await recognize("node_modules/@tesseract.js-data/deu/4.0.0_best_int/deu.traineddata.gz")).toMatchObject([
    { text: "Die Größe der Brücke prüfen" },
  ]);
  await expect(recognize("/missing/deu.traineddata")).rejects.toThrow("Ocr__LanguageFiles");
});
