import { closeSync, fstatSync, openSync, readSync, writeFileSync } from "node:fs";
import type { Cell, Sheet } from "@/lib/contract/table";
import type { Rows } from "./cells";
import { describeSheet } from "./describe-sheet";
import { readSheets, type TableFile } from "./read-sheets";

// An index holds a table's rows so that any of them can be read without those before it:
// blocks of rows, each a JSON array; then the directory, in JSON; then the directory's position, in 8 bytes.

const ROWS_PER_BLOCK = 64;
const MAX_ROWS = 5_000_000;
const MAX_CELLS = 100_000_000;

/** `blocks` has the position of each block, and then the end of the last. */
type Directory = { sheet: Sheet; blocks: number[] }[];

export type IndexedSheet = Sheet & { stored: Rows };

/** Reads a CSV, TSV or XLSX file once, holding one block at a time, and writes its index to `outputPath`. */
export async function indexTable({ outputPath, ...file }: TableFile & { outputPath: string }): Promise<void> {
  const output = openSync(outputPath, "w+");
  const directory: Directory = [];
  let block: Cell[][] = [];
  let blocks = [0];
  let position = 0;
  let rowCount = 0;

  function writeBlock() {
    const bytes = Buffer.from(JSON.stringify(block));
    writeFileSync(output, bytes);
    position += bytes.length;
    blocks.push(position);
    block = [];
  }

  try {
    await readSheets(file, {
      maxRows: MAX_ROWS,
      maxCells: MAX_CELLS,
      addRow(row) {
        rowCount++;
        if (block.push(row) === ROWS_PER_BLOCK) writeBlock();
      },
      endSheet(sheet) {
        writeBlock();
        directory.push({ sheet: describeSheet({ ...sheet, rows: storedRows(output, blocks, rowCount) }), blocks });
        blocks = [position];
        rowCount = 0;
      },
    });
    const trailer = Buffer.alloc(8);
    trailer.writeDoubleLE(position);
    writeFileSync(output, Buffer.concat([Buffer.from(JSON.stringify(directory)), trailer]));
  } finally {
    closeSync(output);
  }
}

export function withTableIndex<Result>(indexPath: string, use: (sheets: IndexedSheet[]) => Result): Result {
  const file = openSync(indexPath, "r");
  try {
    const end = fstatSync(file).size - 8;
    const start = readBytes(file, end, end + 8).readDoubleLE();
    const directory: Directory = JSON.parse(readBytes(file, start, end).toString());
    return use(directory.map(({ sheet, blocks }) => ({ ...sheet, stored: storedRows(file, blocks, sheet.rows) })));
  } finally {
    closeSync(file);
  }
}

function readBytes(file: number, start: number, end: number): Buffer {
  const bytes = Buffer.allocUnsafe(end - start);
  return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start));
}

/** Keeps the last block that it read, so reading rows in order costs one read a block. */
function storedRows(file: number, blocks: number[], length: number): Rows {
  let current = -1;
  let rows: Cell[][] = [];
  return {
    length,
    at(offset) {
      const wanted = Math.floor(offset / ROWS_PER_BLOCK);
      if (wanted !== current) {
        const [start, end] = [blocks[wanted], blocks[wanted + 1]];
        rows = start === undefined || end === undefined ? [] : JSON.parse(readBytes(file, start, end).toString());
        current = wanted;
      }
      return rows[offset % ROWS_PER_BLOCK];
    },
  };
}
