import type { Cell } from "@/lib/contract/table";
import { AppError } from "@/lib/errors";
import { readMainPart, readRelationships, readXmlPart } from "../archive/office-package";
import { refuseBomb, withZip, type Zip } from "../archive/zip-file";
import type { SheetSink } from "./read-sheets";
import { type NumberStyle, readNumberStyles, styledNumber } from "./xlsx-styles";

const MAX_UNPACKED_BYTES = 2 * 2 ** 30;
/** Every cell can point at one long shared string, so the unpacked size does not bound this. */
const MAX_CHARACTERS = 400_000_000;
const MAX_SHEETS = 500;
// Excel's own limits.
const LAST_ROW = 1_048_576;
const LAST_COLUMN = 16_384;

type Workbook = { zip: Zip; strings: string[]; styles: NumberStyle[]; is1904: boolean; charactersRead: number };

/** Streams each worksheet into `sink`, from A1 to its last filled cell. Formulas give their saved values. */
export function readXlsx(path: string, sink: SheetSink): Promise<void> {
  return withZip(path, "Excel workbook", async (zip) => {
    refuseBomb(zip, MAX_UNPACKED_BYTES);
    const sheets: { name: string; id: string | undefined }[] = [];
    let is1904 = false;
    const main = await readMainPart(zip, "workbook", {
      open(tag, attributes) {
        if (tag === "workbookPr" && /^(1|true)$/.test(attributes.date1904 ?? "")) is1904 = true;
        if (tag !== "sheet") return;
        const id = Object.entries(attributes).find(([name]) => name.endsWith(":id"))?.[1];
        if (sheets.push({ name: attributes.name?.slice(0, 200) ?? "", id }) > MAX_SHEETS) {
          throw new AppError("limit_exceeded", `This workbook has more than the limit of ${MAX_SHEETS} sheets.`);
        }
      },
    });

    const parts = await readRelationships(zip, main);
    const stringsPart = parts.find(({ type }) => type === "sharedStrings")?.part;
    const stylesPart = parts.find(({ type }) => type === "styles")?.part;
    const strings = stringsPart ? await readSharedStrings(zip, stringsPart) : [];
    const styles = stylesPart ? await readNumberStyles(zip, stylesPart) : [];
    const workbook = { zip, strings, styles, is1904, charactersRead: 0 };
    for (const { name, id } of sheets) {
      const sheet = parts.find((part) => part.id === id);
      if (!sheet) throw new Error(`The sheet ${name} has no part`);
      const notes = await readWorksheet(workbook, sheet.part, sink);
      sink.endSheet({ name, notes });
      if (sink.isDone?.()) return;
    }
  });
}

/** Gathers the text of `<t>` and `<v>` elements, without the phonetic hints of East Asian text. */
function textCollector() {
  let text = "";
  let isInValue = false;
  let isInHint = false;
  const toggle = (tag: string, isOpen: boolean) => {
    if (tag === "v" || tag === "t") isInValue = isOpen;
    else if (tag === "rPh") isInHint = isOpen;
  };
  return {
    toggle,
    text(piece: string) {
      if (isInValue && !isInHint) text += piece;
    },
    take() {
      const whole = text;
      text = "";
      return whole.includes("_x") ? whole.replace(/_x([\da-f]{4})_/gi, unescapeCharacter) : whole;
    },
  };
}

const unescapeCharacter = (_: string, code: string) => String.fromCharCode(Number.parseInt(code, 16));

async function readSharedStrings(zip: Zip, part: string): Promise<string[]> {
  const strings: string[] = [];
  const collector = textCollector();
  await readXmlPart(zip, part, {
    open: (tag) => collector.toggle(tag, true),
    text: collector.text,
    close: (tag) => (tag === "si" ? strings.push(collector.take()) : collector.toggle(tag, false)),
  });
  return strings;
}

async function readWorksheet(workbook: Workbook, part: string, sink: SheetSink): Promise<string[]> {
  const collector = textCollector();
  let row: Cell[] = [];
  let cell: Record<string, string> = {};
  let isFormula = false;
  let unsavedFormulas = 0;
  let rowNumber = 0;
  let columnNumber = 0;
  let rowsAdded = 0;

  function endCell() {
    const text = collector.take();
    if (isFormula && text === "" && cell.t !== "str") unsavedFormulas++;
    if (text === "") return;
    const value = cellValue(text, cell, workbook);
    if (value === "") return;
    if (typeof value === "string") workbook.charactersRead += value.length;
    if (workbook.charactersRead > MAX_CHARACTERS) {
      const message = "This workbook holds more than the limit of 400 million characters. Split it into smaller files.";
      throw new AppError("limit_exceeded", message);
    }
    while (row.length < columnNumber) row.push(null);
    row[columnNumber - 1] = value;
  }

  function endRow() {
    if (row.length === 0) return;
    for (; rowsAdded < rowNumber - 1; rowsAdded++) sink.addRow([]);
    sink.addRow(row);
    rowsAdded++;
    row = [];
  }

  await readXmlPart(workbook.zip, part, {
    open(tag, attributes) {
      if (tag === "c") {
        cell = attributes;
        isFormula = false;
        columnNumber = withinSheet(attributes.r ? columnNumberOf(attributes.r) : columnNumber + 1, LAST_COLUMN);
      } else if (tag === "row") {
        rowNumber = withinSheet(Number(attributes.r ?? rowNumber + 1), LAST_ROW);
        columnNumber = 0;
      } else if (tag === "f") isFormula = true;
      else collector.toggle(tag, true);
    },
    text: collector.text,
    isDone: sink.isDone,
    close(tag) {
      if (tag === "c") endCell();
      else if (tag === "row") endRow();
      else collector.toggle(tag, false);
    },
  });
  if (unsavedFormulas === 0) return [];
  return [
    `Formulas without a saved value show as empty (${unsavedFormulas} here). Open the workbook in a spreadsheet program and save it.`,
  ];
}

function cellValue(text: string, { t: type = "n", s: style }: Record<string, string>, workbook: Workbook): Cell {
  if (type === "s") return workbook.strings[Number(text)] ?? "#REF!";
  if (type === "b") return text === "1" || text === "true";
  const number = Number(text);
  if (type !== "n" || !Number.isFinite(number)) return text;
  return styledNumber(number, workbook.styles[Number(style ?? 0)] ?? "number", workbook.is1904);
}

/** `AB12` gives 28. */
function columnNumberOf(reference: string): number {
  let number = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) number = number * 26 + (reference.charCodeAt(at) & 31);
  return number;
}

function withinSheet(position: number, last: number): number {
  if (Number.isInteger(position) && position >= 1 && position <= last) return position;
  throw new AppError("unreadable_file", "This workbook is damaged: it has a cell outside the largest possible sheet.");
}
