import { readFileSync } from "node:fs";
import { constants, deflateRawSync, deflateSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { readPages } from "@/lib/formats/text/read-parts";
import { writeTextParts } from "@/lib/formats/text/text-parts";
import { tableRows, uploadToRead } from "@/test/support/inspect-files";
import { makePdf } from "@/test/support/make-pdf";
import { hasSamples, samplePath, samples } from "@/test/support/samples";
import { scratchFiles } from "@/test/support/scratch-files";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();
const scratch = scratchFiles();
const open = (content, fileName = "a.pdf") => uploadToRead(server, fileName, content);
const read = async (content, selectors) => (await open(content)).inspect(selectors);
const report = makePdf([["Wind governs"], ["Deflection"], ["Summary"]]);

test("gives the text of each page and the outline", async () => {
  expect(await read(report)).toMatchObject({
    pages: 3,
    outline: [1, 2, 3].map((page) => ({ title: `Chapter ${page}`, level: 1, page })),
    text: "[Page 1]\nWind governs\n\n[Page 2]\nDeflection\n\n[Page 3]\nSummary",
  });
});

test("following `next` reads everything once", async () => {
  const path = scratch();
  await writeTextParts(
    path,
    ["Loads\nWind governs", "", "Summary", "End 😀😀"].map((text, at) => ({ page: at + 1, text })),
  );
  let text = "";
  for (let next = {}; next; ) {
    const result = await readPages({ path, ...next, maxCharacters: 7 });
    text += result.texts.map((page) => page.text).join("");
    next = result.next;
  }
  expect(text).toBe("Loads\nWind governsSummaryEnd 😀😀");
});

test("a page past the end says where the document ends", async () => {
  await expect(read(report, { page: 4 })).rejects.toThrow("ends at page 3");
});

test("raised text and empty cells keep their meaning", async () => {
  expect((await (await open(undefined, "superscript.pdf")).inspect()).text).toBe("Fatigue life: 10^6 cycles");
  expect(tableRows((await (await open(undefined, "sparse-table.pdf")).inspect()).text)).toEqual([
    ["Entry", "Debit", "Credit"],
    ["Rent", "800", ""],
    ["Refund", "", "150"],
  ]);
});

test("a table without rules and with a wrapped cell keeps its rows, and its numbers stay apart", async () => {
  const { text } = await (await open(undefined, "unruled-table.pdf")).inspect();
  expect(tableRows(text)).toEqual([
    ["Pump", "Area (m^2)", "Q1", "Q2", "Q3"],
    ["North intake", "12.5", "1,200", "", "7"],
    ["South", "3·10^2", "", "45", "18,000"],
    ["East", "8", "9", "10", ""],
  ]);
  expect(text).toMatch(/4\.2·10\^5, and H_\{2\}O.*East.*7\. Seventh rule/s);
});

test("a word that is broken at the end of a line is found, and a search does not read the file again", async () => {
  const lines = ["The customer shall pay a termi-", "nation fee for non-", "EU orders, by a well-", "known rule."];
  const { inspect } = await open(makePdf([["Cover"], lines]));
  await inspect();
  const run = vi.spyOn(server.services.workers, "run");
  for (const search of ["Termination fee", "non-EU orders", "well-known rule"]) {
    expect((await inspect({ search })).matches).toMatchObject([{ page: 2, count: 1 }]);
  }
  expect(run.mock.calls.map(([name]) => name)).not.toContain("writePdfText");
  run.mockRestore();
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
  expect((await read(makePdf([["Next"]]))).text).toBe("Next");
});

describe.skipIf(!hasSamples)("samples", () => {
  const squeeze = (text) => text.replace(/\s/g, "");
  const sample = (name) => readFileSync(samplePath(name));

  test.each(samples("pdf/"))("%s agrees with Poppler", async (name, expected) => {
    const result = await read(sample(name), { page: 1, password: expected.password ?? undefined });
    expect(result.pages).toBe(expected.pages);
    expect(squeeze(result.text)).toContain(squeeze(expected.page1_phrase));
  });

  test("a missing password and a wrong one are told apart, also after the right one was given", async () => {
    const [[name, { password }]] = samples("pdf/password");
    const { inspect } = await open(sample(name));
    await inspect({ password });
    await expect(inspect()).rejects.toMatchObject({ code: "password_required" });
    await expect(inspect({ password: "guess" })).rejects.toThrow("does not open");
  });

  test("what was typed into a form is part of the text", async () => {
    expect((await read(sample("pdf/form.pdf"))).text).toContain("[Field First Name: Alice]");
  });

  test("a dense table on a turned page keeps each value under its heading", async () => {
    const [groups, names, ...rows] = tableRows((await read(sample("pdf/rotated_table.pdf"))).text);
    const alaska = rows.find(([state]) => state === "Alaska");
    expect(names).toHaveLength(25);
    expect(["Permit", "**Multiple", "Totals"].map((name) => alaska[names.indexOf(name)])).toEqual([
      "209",
      "184",
      "7,095",
    ]);
    expect(rows.at(-1).slice(0, 3)).toEqual(["Totals", "804,006", "671,330"]);
    expect(rows[0][groups.indexOf("Private Sale")]).toBe("14");
  });
});
