import { crc32 } from "node:zlib";
import * as fc from "fast-check";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { isAppError } from "@/lib/errors";
import { documentParts, makeZip, paragraph, rowsXml, workbookParts } from "@/test/support/make-office";
import { scratchFiles } from "@/test/support/scratch-files";
import { indexSheets } from "@/test/support/tables";
import { listArchive } from "./archive/list-archive";
import { makeThumbnail } from "./image/read-image";
import { writeDocumentText } from "./office/write-document-text";
import { orderSql, plotTable } from "./table/query-table";
import { withCells } from "./table/stored-cells";
import { summarizeTable } from "./table/summarize-table";
import { readText } from "./text/read-text";

const scratch = scratchFiles();

async function useTable(path, fileName) {
  for (const source of await indexSheets(scratch, { path, fileName })) {
    await summarizeTable({ ...source, limit: 20 });
    const columns = [...source.sheet.fields.keys()].slice(0, 5);
    await plotTable({ ...source, y: columns });
    await withCells(source, async (database) => {
      for (const column of columns)
        await database.run(orderSql(source.sheet, { search: "a", sort: { column, descending: true } }));
    });
  }
}

const uses = {
  csv: useTable,
  xlsx: useTable,
  txt: (path, fileName) => readText({ path, fileName, maxCharacters: 1000 }),
  docx: (path) => writeDocumentText({ path, type: "docx", outputPath: scratch() }, { limitMemory() {} }),
  zip: (path) => listArchive({ path, offset: 0, limit: 10 }),
  png: (path) => makeThumbnail({ path, outputPath: scratch(), size: 16 }, { limitMemory() {} }),
};
const useAs = (extension, content) => uses[extension](scratch(content), `a.${extension}`);

const datedRow = '<row r="4"><c r="A4" t="s"><v>0</v></c><c r="B4" s="1"><v>45000</v></c><c s="2"><v>0.5</v></c></row>';
const header = rowsXml([["name", "day", "load"]]);
const workbook = workbookParts({ One: header + datedRow, Two: rowsXml([[1], [2]]) }, { strings: ["<t>a</t>"] });
const document = documentParts(`${paragraph("Title")}<w:tbl><w:tr><w:tc>${paragraph("cell")}</w:tc></w:tr></w:tbl>`);
const mtime = new Date(2025, 0, 1);
const files = {
  csv: Buffer.from('Survey\nname,day,load\n"a, b",2025-01-31,1.5\nc,2025-02-01 10:00,"1,200.5"\nd,,-3\nTotal,,1199\n'),
  txt: Buffer.from("\ufeffone\ntwo 😀\n", "utf16le"),
  xlsx: await makeZip(workbook, { mtime }),
  docx: await makeZip(document, { mtime }),
  zip: await makeZip({ "a/b.txt": "text", "é.bin": "more" }, { mtime }),
  png: await sharp({ create: { width: 300, height: 300, channels: 3, background: "teal" } })
    .png()
    .toBuffer(),
};

test.each(["xlsx", "docx", "zip", "png"])("a cut-off %s file is refused", async (extension) => {
  for (const share of [0, 0.1, 0.5, 0.9]) {
    const content = files[extension].subarray(0, Math.floor(files[extension].length * share));
    await expect(useAs(extension, content)).rejects.toThrow(/cut off/);
  }
});

test("a CSV that is cut off inside a quote is refused", async () => {
  await expect(useAs("csv", 'a,b\n1,"two\nli')).rejects.toThrow(/quote in row 2 is never closed.*cut off/);
});

test.each([
  ["xlsx", "csv"],
  ["png", "csv"],
  ["png", "txt"],
  ["csv", "xlsx"],
  ["docx", "xlsx"],
  ["xlsx", "docx"],
  ["zip", "docx"],
  ["png", "zip"],
  ["csv", "png"],
])("a %s file named .%s is refused, and the extension is blamed", async (format, extension) => {
  await expect(useAs(extension, files[format])).rejects.toThrow(/extension/);
});

const sheetOf = (rows) => makeZip(workbookParts({ a: rows }));

/** The directory's last entry claims another unpacked size. */
function declaring(zip, size) {
  zip.writeUInt32LE(size, zip.lastIndexOf("PK\x01\x02") + 24);
  return zip;
}

function hugePng() {
  const png = Buffer.from(files.png);
  png.writeUInt32BE(60_000, 16);
  png.writeUInt32BE(60_000, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  return png;
}

const repeatedString = workbookParts(
  { a: `<row>${'<c t="s"><v>0</v></c>'.repeat(500)}</row>` },
  { strings: [`<t>${"x".repeat(1e6)}</t>`] },
);
const entities = '<!DOCTYPE a [<!ENTITY b "bb"><!ENTITY c "&b;&b;">]><worksheet>&c;</worksheet>';

test.each([
  ["xlsx", () => sheetOf(" ".repeat(20e6)), /250 times its packed size/],
  ["docx", () => makeZip({ ...document, "word/media/a.png": Buffer.alloc(20e6) }), /250 times its packed size/],
  ["xlsx", async () => declaring(await sheetOf(" ".repeat(20e6)), 100), /damaged/],
  ["docx", async () => declaring(await makeZip({ ...document, "a.png": Buffer.alloc(20e6) }), 100), /damaged/],
  ["xlsx", async () => declaring(await sheetOf(""), 4e9), /more than the limit/],
  ["xlsx", () => sheetOf('<row r="999999999"><c><v>1</v></c></row>'), /outside the largest possible sheet/],
  ["xlsx", () => sheetOf('<row><c r="ZZZZZZ1"><v>1</v></c></row>'), /outside the largest possible sheet/],
  ["xlsx", () => sheetOf("<a>".repeat(1e5)), /nests deeper/],
  ["xlsx", () => makeZip({ ...workbook, "xl/sheet0.xml": entities }), /damaged/],
  ["xlsx", () => makeZip(repeatedString), /limit of 400 million characters/],
  ["csv", () => ",".repeat(20_000), /limit of 16,384 columns/],
  ["csv", () => `a,b\n1,"${"x".repeat(6e6)}`, /Row 2 is longer than the limit/],
  ["png", hugePng, /60000 by 60000 pixels/],
])("a %s file with an absurd size or a bomb is refused (%#)", async (extension, make, message) => {
  await expect(useAs(extension, await make())).rejects.toThrow(message);
});

test("a ZIP bomb is listed without being unpacked", async () => {
  const bomb = declaring(await makeZip({ "a.bin": Buffer.alloc(1e6) }), 4e9);
  expect(await useAs("zip", bomb)).toMatchObject({ entryCount: 1, unpackedBytes: 4e9 });
});

describe("a mutated file is read or refused with a message, never with a crash", () => {
  const words = ["-1", "0", "99999999999", "1e999", "NaN", '"', ",", ";", "\n", "<", "/>", "\0\0", "\xff\xff\xff\xff"];
  const replacement = fc.oneof(
    fc.uint8Array({ minLength: 1, maxLength: 4 }),
    fc.constantFrom(...words).map((word) => Buffer.from(word, "latin1")),
  );
  const edit = fc.record({ at: fc.noBias(fc.nat()), replacement, removed: fc.option(fc.nat(6), { freq: 2 }) });
  const applyEdit = (bytes, { at, replacement, removed }) => {
    const start = at % bytes.length;
    const rest = bytes.subarray(start + (removed ?? replacement.length));
    return Buffer.concat([bytes.subarray(0, start), replacement, rest]);
  };

  function survives(extension, original, pack = (bytes) => bytes) {
    const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
      const content = await pack(edits.reduce(applyEdit, Buffer.from(original)));
      const error = await useAs(extension, content).then(
        () => undefined,
        (failure) => (isAppError(failure) && !(failure.cause instanceof TypeError) ? undefined : failure),
      );
      expect(error).toBeUndefined();
    });
    return fc.assert(property, { seed: 11, numRuns: Number(process.env.MUTATION_RUNS ?? 60), endOnFailure: true });
  }

  test.each(["csv", "txt", "xlsx", "docx", "zip"])("%s", (extension) => survives(extension, files[extension]));

  // Damage to the packed bytes rarely gets past the ZIP layer.
  test.each([
    ["xlsx", "xl/sheet0.xml", workbook],
    ["xlsx", "xl/styles.xml", workbook],
    ["xlsx", "xl/workbook.xml", workbook],
    ["docx", "word/document.xml", document],
  ])("%s, inside %s", (extension, part, parts) =>
    survives(extension, parts[part], (bytes) => makeZip({ ...parts, [part]: bytes })),
  );
});
