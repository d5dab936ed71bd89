import * as fc from "fast-check";
import { expect, test } from "vitest";
import { scratchFiles } from "@/test/support/scratch-files";
import { readText } from "./read-text";
import { searchText } from "./search-text";

const scratch = scratchFiles();
const fileOf = (content, fileName = "a.txt") => ({ path: scratch(content), fileName, maxCharacters: 1000 });

test.each([
  ["UTF-8", Buffer.from("20 °C 😀")],
  ["UTF-8 with a byte order mark", Buffer.from("\ufeff20 °C 😀")],
  ["UTF-16LE", Buffer.from("\ufeff20 °C 😀", "utf16le")],
  ["UTF-16BE", Buffer.from("\ufeff20 °C 😀", "utf16le").swap16()],
])("text in %s is read", async (_, bytes) => {
  expect(await readText(fileOf(bytes))).toEqual({ text: "20 °C 😀", offset: 0, nextOffset: null });
});

test("text in another encoding loses characters until that encoding is given", async () => {
  const file = fileOf(Buffer.from("20 °C", "latin1"));
  expect((await readText(file)).text).toBe("20 \ufffdC");
  expect((await readText({ ...file, reading: { encoding: "windows-1252" } })).text).toBe("20 °C");
});

test("pages of any size join up to the whole text, and split no character", async () => {
  const texts = fc.string({ unit: fc.constantFrom("a", "é", "😀", "\n"), maxLength: 120, size: "max" });
  const property = fc.asyncProperty(texts, fc.integer({ min: 2, max: 40 }), async (text, maxCharacters) => {
    const file = { ...fileOf(text), maxCharacters };
    const pages = [await readText(file)];
    while (pages.at(-1).nextOffset !== null) pages.push(await readText({ ...file, offset: pages.at(-1).nextOffset }));
    expect(pages.map((page) => page.text).join("")).toBe(text);
    expect(pages.every((page) => page.text.isWellFormed() && page.text.length <= maxCharacters)).toBe(true);
  });
  await fc.assert(property, { seed: 5, numRuns: 60 });
});

test("a search gives every matching line once, page by page, with an offset to read from", async () => {
  const lines = Array.from({ length: 40_000 }, (_, at) => (at % 1000 === 7 ? `ERROR (${at}) error (` : `step ${at}`));
  const file = { ...fileOf(lines.join("\r\n")), search: "error (" };
  const pages = [await searchText(file)];
  while (pages.at(-1).nextOffset !== null) pages.push(await searchText({ ...file, offset: pages.at(-1).nextOffset }));
  const matches = pages.flatMap((page) => page.matches);
  expect(pages.length).toBeGreaterThan(1);
  expect(matches.map(({ line }) => line)).toEqual(Array.from({ length: 40 }, (_, at) => at * 1000 + 8));
  expect((await readText({ ...file, offset: matches[39].offset })).text).toMatch(/^ERROR \(39007\)/);
});

test("a search finds every place in a file of one long line", async () => {
  const places = [5, 5000, 512 * 1024 - 3, 900_000];
  const bytes = Buffer.alloc(1_000_000, "x");
  for (const place of places) bytes.write("needle", place);
  const { matches } = await searchText({ ...fileOf(bytes), search: "needle", maxCharacters: 10_000 });
  expect(matches.map(({ offset, text }) => offset + text.indexOf("needle"))).toEqual(places);
});
