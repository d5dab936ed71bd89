import { describe, expect, test } from "vitest";
import { exactValue } from "@/lib/contract/table";
import { hasSamples, samplePath, samples } from "@/test/support/samples";
import { scratchFiles } from "@/test/support/scratch-files";
import { indexSheets } from "@/test/support/tables";
import { columnLetters } from "./cells";
import { readTableRows } from "./query-table";

const scratch = scratchFiles();
const samplesOf = (format) => samples("office/").filter(([, expected]) => expected.format === format);

async function readSample(name) {
  const sheets = await indexSheets(scratch, { path: samplePath(name), fileName: name });
  return Array.fromAsync(sheets, async (source) => {
    const rows = await readTableRows({ ...source, offsets: [...Array(source.sheet.rows).keys()] });
    return { ...source.sheet, cells: rows.map(({ cells }) => cells.map(exactValue)) };
  });
}

describe.skipIf(!hasSamples)("the samples read as an independent reader reads them", () => {
  test.each(samplesOf("csv"))("%s", async (name, expected) => {
    const [{ rows, columns, cells }] = await readSample(name);
    expect([rows, columns]).toEqual([expected.rows, expected.columns]);
    expect([cells[0], cells.at(-1)]).toEqual([expected.first_row, expected.last_row]);
  });

  test.each(samplesOf("xlsx"))("%s", async (name, expected) => {
    const sheets = await readSample(name);
    expect(sheets.map((sheet) => sheet.name)).toEqual(expected.sheet_names);
    for (const [index, { rows, columns, non_empty_cells, sample_cells }] of expected.sheets.entries()) {
      const filled = sheets[index].cells
        .flatMap((row, offset) => row.map((cell, at) => [`${columnLetters(at)}${offset + 1}`, cell]))
        .filter(([, cell]) => cell !== null)
        .map(([place, cell]) => [place, /^\d{4}-\d\d-\d\d$/.test(cell) ? `${cell}T00:00:00` : cell]);
      expect(sheets[index]).toMatchObject({ rows, columns });
      expect(filled).toHaveLength(non_empty_cells);
      expect(Object.fromEntries(filled)).toMatchObject(sample_cells);
    }
  });

  test("an instrument's log has its header found under its settings, and its trailer left out", async () => {
    const [{ fields, statistics }] = await readSample("office/instrument_log.csv");
    expect(fields[2]).toMatchObject({ name: "(1)TH-CH01", type: "number" });
    expect(statistics[0].range).toEqual({ min: "2021-04-21T11:56:17", max: "2021-04-21T12:20:56" });
  });
});
