import sharp from "sharp";
import { expect, test } from "vitest";
import { documentFixture, uploadToRead } from "@/test/support/inspect-files";
import { makeMail } from "@/test/support/make-mail";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();
const open = (fileName, content) => uploadToRead(server, fileName, content);
const pixelAt = async (png, left, top) => [
  ...(await sharp(png).extract({ left, top, width: 1, height: 1 }).removeAlpha().raw().toBuffer()),
];
const TEAL = [0, 128, 128];

test.each(["deck.pptx", "deck.odp"])("the slides of %s have one number in text, search and pictures", async (name) => {
  const { inspect, draw } = await open(name);
  expect(await inspect()).toMatchObject({ pages: 3, figures: 2, text: expect.stringContaining("[Slide 3]\n# Sales") });
  expect((await inspect({ search: "pier 2" })).matches).toMatchObject([{ page: 2 }]);
  const slide = await draw({ page: 2, width: 1000 });
  expect(await pixelAt(slide.png, 750, 500)).toEqual(TEAL);
  expect(slide.notes).toEqual([expect.stringContaining("redrawn")]);
  await expect(draw({ page: 4 })).rejects.toThrow("ends at slide 3");
});

test("a picture and a chart are drawn by the numbers in the text", async () => {
  const { draw } = await open("deck.pptx");
  expect(await pixelAt((await draw({ figure: 1 })).png, 5, 5)).toEqual(TEAL);
  expect((await sharp((await draw({ figure: 2 })).png).stats()).channels[1].stdev).toBeGreaterThan(10);
  await expect(draw({ figure: 3 })).rejects.toThrow("from 1 to 2");
});

test("an e-mail's attachment is given back byte for byte, as a download", async () => {
  const { view } = await open("a.eml", makeMail("Hello", { "a.txt": "one", "b.heic": documentFixture("photo.heic") }));
  const response = await view("attachment?number=2");
  expect(response.headers.get("content-disposition")).toBe("attachment");
  expect(Buffer.from(await response.bytes())).toEqual(documentFixture("photo.heic"));
  expect((await view("attachment?number=3")).status).toBe(404);
});

test("HTML is inspected as its text or its source, and a Word document's text is served as text", async () => {
  const { inspect } = await open("a.html", "<h1>Loads</h1>");
  expect((await inspect()).text).toBe("# Loads");
  expect((await inspect({ readAs: "text" })).text).toBe("<h1>Loads</h1>");
  const word = await open("symbols.docx");
  expect((await (await word.view("text")).json()).text).toContain("25±2 mm");
  expect((await word.inspect({ readAs: "text" })).text).toContain("25±2 mm");
});

test("HEIC and TIFF are shown, and HEIC is read under any name", async () => {
  for (const [name, content] of [["scan.tiff"], ["photo.heic"], ["photo.jpg", documentFixture("photo.heic")]]) {
    const { view } = await open(name, content);
    for (const route of ["image", "thumbnail"]) {
      expect(await sharp(await (await view(route)).bytes()).metadata()).toMatchObject({ format: "webp" });
    }
  }
});

test("names in a ZIP are read as its standard says, with a note where they are not UTF-8", async () => {
  expect((await (await open("cp437.zip")).inspect()).entries).toMatchObject([{ name: "Prüfung.txt" }]);
  expect((await (await open("gbk.zip")).inspect()).notes).toEqual([expect.stringContaining("not in UTF-8")]);
});

test.each([
  ["call.wav", /transcri/],
  ["old.doc", /as DOCX/],
  ["mail.msg", /\.eml/],
  ["runs.7z", /ZIP/],
  ["dump.bin", /Export it/],
])("%s gets advice that fits it", async (name, advice) => {
  const result = await (await open(name, Buffer.alloc(200))).inspect();
  expect(result).toMatchObject({ format: "binary", notes: [expect.stringMatching(advice)] });
});
