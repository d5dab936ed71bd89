import type { SheetCell } from "@/lib/contract/table";
import { AppError } from "@/lib/errors";
import { partText, readXmlPart } from "../archive/office-package";
import type { Zip } from "../archive/zip-file";
import { type NumberStyle, styledNumber } from "./number-styles";
import type { Merge, WorkbookSink } from "./sheet-sink";
import { textCollector, unescapeText } from "./xlsx-text";

// Excel's own limits.
export const LAST_ROW = 1_048_576;
export const LAST_COLUMN = 16_384;

const MERGE = /<(?:\w+:)?mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):([A-Z]{1,3})(\d{1,7})["']/g;

type Workbook = { zip: Zip; strings: string[]; styles: NumberStyle[]; is1904: boolean };

export const isOn = (attribute: string | undefined) => attribute === "1" || attribute === "true";

/** They are listed after the cells that they change. A search for them takes far less than parsing the sheet twice. */
async function findMerges(zip: Zip, part: string): Promise<Merge[]> {
  const merges: Merge[] = [];
  let rest = "";
  for await (const chunk of await partText(zip, part)) {
    const text = rest + chunk;
    const end = text.lastIndexOf(">") + 1;
    rest = text.slice(end).slice(-200);
    if (!text.includes("mergeCell")) continue;
    for (const [, left = "", top, right = "", bottom] of text.slice(0, end).matchAll(MERGE)) {
      const columns = { left: columnNumberOf(left) - 1, right: columnNumberOf(right) - 1 };
      merges.push({ top: Number(top) - 1, bottom: Number(bottom) - 1, ...columns });
    }
  }
  return merges.sort((a, b) => a.top - b.top);
}

export async function readWorksheet(workbook: Workbook, part: string, sink: WorkbookSink) {
  for (const merge of await findMerges(workbook.zip, part)) sink.addMerge(merge);
  const inline = textCollector();
  const hiddenColumns = new Set<number>();
  let row: SheetCell[] = [];
  let cell: Record<string, string> = {};
  let saved = "";
  let [isInValue, isFormula, isHidden] = [false, false, false];
  let [unsavedFormulas, rowNumber, columnNumber] = [0, 0, 0];

  function endCell() {
    const text = inline.take();
    if (isFormula && saved === "" && text === "" && cell.t !== "str") unsavedFormulas++;
    const value = saved === "" || (text && cell.t === "inlineStr") ? text : cellValue(saved, cell, workbook);
    if (value === "") return;
    while (row.length < columnNumber) row.push(null);
    row[columnNumber - 1] = value;
  }

  await readXmlPart(workbook.zip, part, {
    open(tag, attributes) {
      if (tag === "c") {
        [cell, saved, isFormula] = [attributes, "", false];
        columnNumber = withinSheet(attributes.r ? columnNumberOf(attributes.r) : columnNumber + 1, LAST_COLUMN);
      } else if (tag === "v") isInValue = true;
      else if (tag === "row") {
        rowNumber = withinSheet(Number(attributes.r ?? rowNumber + 1), LAST_ROW);
        [row, columnNumber, isHidden] = [[], 0, isOn(attributes.hidden)];
      } else if (tag === "f") isFormula = true;
      else if (tag === "col" && isOn(attributes.hidden) && hiddenColumns.size < LAST_COLUMN) {
        const last = Math.min(Number(attributes.max), LAST_COLUMN);
        for (let at = Math.max(1, Number(attributes.min)); at <= last; at++) hiddenColumns.add(at - 1);
      } else inline.open(tag, attributes);
    },
    text(piece) {
      if (isInValue) saved += piece;
      else inline.text(piece);
    },
    isDone: sink.isDone,
    close(tag) {
      if (tag === "v") isInValue = false;
      else if (tag === "c") endCell();
      else if (tag === "row") sink.addRow(rowNumber - 1, row, isHidden);
      else inline.close(tag);
    },
  });
  const unsaved = `Formulas without a saved value show as empty (${unsavedFormulas} here). Open the workbook in a spreadsheet program and save it.`;
  return { hiddenColumns: [...hiddenColumns], notes: unsavedFormulas > 0 ? [unsaved] : [] };
}

function cellValue(text: string, { t: type = "n", s = "0" }: Record<string, string>, workbook: Workbook): SheetCell {
  if (type === "s") return workbook.strings[Number(text)] ?? "#REF!";
  if (type === "b") return isOn(text);
  const number = Number(text);
  if (type !== "n" || !text.trim() || !Number.isFinite(number)) return unescapeText(text);
  const style = workbook.styles[Number(s)];
  return style ? styledNumber(number, style, workbook.is1904) : number;
}

/** `AB12` gives 28. */
function columnNumberOf(reference: string): number {
  let number = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) number = number * 26 + (reference.charCodeAt(at) & 31);
  return number;
}

export function withinSheet(position: number, last: number): number {
  if (Number.isInteger(position) && position >= 1 && position <= last) return position;
  throw new AppError("unreadable_file", "This workbook is damaged: it has a cell outside the largest possible sheet.");
}
