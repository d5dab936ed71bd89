import type { SheetCell } from "@/lib/contract/table";
import { AppError } from "@/lib/errors";
import { hasPart, readXmlPart } from "../archive/office-package";
import { refuseBomb, withZip, type Zip } from "../archive/zip-file";
import { formatDuration } from "./number-styles";
import { LAST_COLUMN, LAST_ROW, withinSheet } from "./read-worksheet";
import { MAX_UNPACKED_BYTES } from "./read-xlsx";
import { NOT_SHOWN, type SheetSink, workbookSink } from "./sheet-sink";

type Attributes = Record<string, string>;

const MANIFEST = "META-INF/manifest.xml";
const DURATION = /^PT(\d{1,7})H(\d\d?)M(\d\d?(?:\.\d+)?)S$/;
/** What they hold is no part of a cell's text. */
const LAID_OVER = new Set(["annotation", "frame", "shapes", "custom-shape", "g"]);

const countOf = (attribute: string | undefined) => Math.max(1, Math.floor(Number(attribute)) || 1);
const isHidden = (attributes: Attributes) => (attributes["table:visibility"] ?? "visible") !== "visible";

/** The file holds each cell's text as it was last shown, beside its value. */
function toCell(attributes: Attributes, text: string): SheetCell {
  const type = attributes["calcext:value-type"] === "error" ? "error" : attributes["office:value-type"];
  if (type === "boolean") return attributes["office:boolean-value"] === "true";
  const date = type === "date" && attributes["office:date-value"];
  if (date) return text && text !== date ? { value: date, text, numberFormat: "" } : date;
  const [, hours, minutes, seconds] = DURATION.exec(attributes["office:time-value"] ?? "") ?? [];
  if (hours) return formatDuration(Math.round(((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000));

  const value = Number(attributes["office:value"]);
  if (!Number.isFinite(value) || type === "error") return attributes["office:string-value"] || text || null;
  if (!text || text === String(value)) return value;
  if (/^0\d{2,}$/.test(text)) return text;
  const unit = /\p{Sc}/u.exec(text)?.[0] ?? "";
  const currency = attributes["office:currency"]?.replace(/\W/g, "") || unit;
  const numberFormat = type === "percentage" ? "0.0#%" : currency ? `#,##0.00 [$${currency}]` : "General";
  return { value, text, numberFormat };
}

async function refuseEncrypted(zip: Zip) {
  if (!hasPart(zip, MANIFEST)) return;
  await readXmlPart(zip, MANIFEST, {
    open(tag) {
      if (tag !== "encryption-data") return;
      throw new AppError(
        "unreadable_file",
        "This workbook is protected by a password. Save a copy without one and upload that.",
      );
    },
  });
}

/** Streams the sheets of an OpenDocument spreadsheet into `sink`. */
export function readOds(path: string, sheetSink: SheetSink): Promise<void> {
  return withZip(path, "OpenDocument spreadsheet", async (zip) => {
    refuseBomb(zip, MAX_UNPACKED_BYTES);
    await refuseEncrypted(zip);
    const sink = workbookSink(sheetSink);
    const hiddenStyles = new Set<string | undefined>();
    const newSheet = (attributes: Attributes) => ({
      name: attributes["table:name"]?.slice(0, 200) ?? "",
      hidden: hiddenStyles.has(attributes["table:style-name"] ?? ""),
      hiddenColumns: [] as number[],
      notes: [] as string[],
    });
    let sheet = newSheet({});
    let [rowAttributes, cellAttributes]: [Attributes, Attributes] = [{}, {}];
    let row: SheetCell[] = [];
    let lines: string[] = [];
    let style: string | undefined;
    let [offset, column, declaredColumns, overlays, isInLine] = [0, 0, 0, 0, false];
    const addText = (text: string) => isInLine && !overlays && lines.push((lines.pop() ?? "") + text);

    function endCell() {
      const cell = toCell(cellAttributes, lines.join("\n"));
      const [down, across] = ["rows", "columns"].map(
        (way) => countOf(cellAttributes[`table:number-${way}-spanned`]) - 1,
      );
      if (down || across)
        sink.addMerge({ top: offset, left: column, bottom: offset + Number(down), right: column + Number(across) });
      const end = column + countOf(cellAttributes["table:number-columns-repeated"]);
      if (cell !== null) {
        while (row.length < withinSheet(end, LAST_COLUMN)) row.push(row.length < column ? null : cell);
      }
      column = end;
    }

    function endRow() {
      const end = offset + countOf(rowAttributes["table:number-rows-repeated"]);
      for (; row.length > 0 && offset < withinSheet(end, LAST_ROW); offset++) {
        sink.addRow(offset, [...row], isHidden(rowAttributes));
      }
      offset = end;
    }

    await readXmlPart(zip, "content.xml", {
      open(tag, attributes) {
        if (LAID_OVER.has(tag)) [overlays, sheet.notes] = [overlays + 1, [NOT_SHOWN]];
        if (overlays) return;
        if (tag === "table-cell" || tag === "covered-table-cell") [cellAttributes, lines] = [attributes, []];
        else if (tag === "p") isInLine = lines.push("") > 0;
        else if (tag === "table-row") [rowAttributes, row, column] = [attributes, [], 0];
        else if (tag === "s") addText(" ".repeat(Math.min(countOf(attributes["text:c"]), 1000)));
        else if (tag === "tab" || tag === "line-break") addText(tag === "tab" ? "\t" : "\n");
        else if (tag === "table") [sheet, offset, declaredColumns] = [newSheet(attributes), 0, 0];
        else if (tag === "style") style = attributes["style:name"];
        else if (tag === "table-properties" && attributes["table:display"] === "false") hiddenStyles.add(style);
        else if (tag === "table-column") {
          const end = Math.min(declaredColumns + countOf(attributes["table:number-columns-repeated"]), LAST_COLUMN);
          for (; declaredColumns < end; declaredColumns++)
            if (isHidden(attributes)) sheet.hiddenColumns.push(declaredColumns);
        }
      },
      text: addText,
      isDone: sink.isDone,
      close(tag) {
        if (LAID_OVER.has(tag)) overlays--;
        else if (overlays) return;
        else if (tag === "p") isInLine = false;
        else if (tag === "table-cell" || tag === "covered-table-cell") endCell();
        else if (tag === "table-row") endRow();
        else if (tag === "table") sink.endSheet(sheet);
      },
    });
  });
}
