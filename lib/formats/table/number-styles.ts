import { SSF } from "@e965/xlsx";
import type { SheetCell } from "@/lib/contract/table";
import { readXmlPart } from "../archive/office-package";
import type { Zip } from "../archive/zip-file";
import { type FormatKind, kindOfFormat } from "./format-codes";
import { DAY_MILLISECONDS, formatDate } from "./parse-date";

const LAST_DAY = 2_958_465;
/** These stand for "the reader's own short date", for which we show ISO 8601. */
const LOCAL_DATE = /^m\/d\/yy( h:mm)?$|^\[\$-(F800|x-sysdate)\]/;

/** A workbook stores dates and times as numbers of days; only a cell's style tells them from other numbers. */
export type NumberStyle = { kind: FormatKind; format: string };

export const styleOf = (format = "General"): NumberStyle => ({ kind: kindOfFormat(format), format });

/** By the index that an XLSX file's cells give in `s`. */
export async function readNumberStyles(zip: Zip, part: string): Promise<NumberStyle[]> {
  const formats = new Map<string | undefined, string | undefined>();
  const styles: NumberStyle[] = [];
  let list = "";
  await readXmlPart(zip, part, {
    open(tag, { numFmtId: id, formatCode }) {
      if (tag === "numFmt" && list === "numFmts") formats.set(id, formatCode?.slice(0, 255));
      else if (tag === "xf" && list === "cellXfs") styles.push(styleOf(formats.get(id) ?? builtInFormat(Number(id))));
      else if (["numFmts", "cellStyleXfs", "cellXfs", "dxfs"].includes(tag)) list = tag;
    },
  });
  return styles;
}

// ECMA-376 part 1, 18.8.30. The currency of 5 to 8, 42 and 44 is the reader's own, so none is shown.
function builtInFormat(id: number): string | undefined {
  if (id === 32 || id === 33) return "h:mm:ss";
  if ((id >= 27 && id <= 36) || (id >= 50 && id <= 58)) return "m/d/yy";
  if ([5, 6, 41, 42].includes(id)) return "#,##0";
  return [7, 8, 43, 44].includes(id) ? "#,##0.00" : SSF.get_table()[id];
}

function shownAs(value: number, format: string, is1904: boolean): string {
  try {
    // The library takes a point in a date for a fraction of a second.
    const escaped = format.replace(/(?<=[dmy])\.(?!0)/gi, "\\.");
    return SSF.format(escaped, value, { date1904: is1904 }).trim();
  } catch {
    return String(value);
  }
}

/** A date's value is ISO 8601, and a time or duration is `hh:mm:ss`. */
export function styledNumber(value: number, { kind, format }: NumberStyle, is1904: boolean): SheetCell {
  if (kind === "general") return value;
  if (kind === "code" && Number.isInteger(value)) return shownAs(value, format, is1904) || value;
  if (kind === "number" || kind === "code")
    return { value, text: shownAs(value, format, is1904), numberFormat: format };
  if (value < 0 || value > LAST_DAY) return value;
  const milliseconds = Math.round(value * DAY_MILLISECONDS);
  if (kind === "time") return formatDuration(milliseconds);
  // The 1900 system counts a 29 February 1900, which never was, as day 60.
  const epoch = is1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, value < 60 ? 31 : 30);
  const date = formatDate(epoch + milliseconds);
  if (LOCAL_DATE.test(format)) return date;
  const text = shownAs(value, format, is1904);
  return text === String(value) ? date : { value: date, text, numberFormat: format };
}

export function formatDuration(milliseconds: number): string {
  const hours = String(Math.floor(milliseconds / 3_600_000)).padStart(2, "0");
  return hours + new Date(milliseconds % DAY_MILLISECONDS).toISOString().slice(13, 23).replace(".000", "");
}
