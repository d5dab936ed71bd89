import { readXmlPart } from "../archive/office-package";
import type { Zip } from "../archive/zip-file";
import { formatDate } from "./parse-date";

const DAY_MILLISECONDS = 86_400_000;
const LAST_DAY = 2_958_465;

/** A workbook stores dates and times as numbers of days; only a cell's style tells them from other numbers. */
export type NumberStyle = "number" | "date" | "time";

/** By the index that cells give in `s`. */
export async function readNumberStyles(zip: Zip, part: string): Promise<NumberStyle[]> {
  const codes = new Map<string | undefined, string | undefined>();
  const styles: NumberStyle[] = [];
  let list = "";
  await readXmlPart(zip, part, {
    open(tag, { numFmtId, formatCode }) {
      if (tag === "numFmt" && list === "numFmts") codes.set(numFmtId, formatCode);
      else if (tag === "xf" && list === "cellXfs") styles.push(styleOf(Number(numFmtId), codes.get(numFmtId)));
      else if (["numFmts", "cellStyleXfs", "cellXfs", "dxfs"].includes(tag)) list = tag;
    },
  });
  return styles;
}

// The built-in formats are in ECMA-376 part 1, 18.8.30.
function styleOf(id: number, code: string | undefined): NumberStyle {
  if (code === undefined) {
    if ((id >= 18 && id <= 21) || (id >= 45 && id <= 47)) return "time";
    return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? "date" : "number";
  }
  const symbols = code.slice(0, 255).replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]/gi, "");
  if (/[dy]|mmm/i.test(symbols)) return "date";
  return /[hs]/i.test(symbols) ? "time" : "number";
}

/** A date in ISO 8601, a time or duration as `hh:mm:ss`, any other number as it is. */
export function styledNumber(value: number, style: NumberStyle, is1904: boolean): number | string {
  if (style === "number" || value < 0 || value > LAST_DAY) return value;
  const milliseconds = Math.round(value * DAY_MILLISECONDS);
  if (style === "time") {
    const hours = String(Math.floor(milliseconds / 3_600_000)).padStart(2, "0");
    return hours + new Date(milliseconds).toISOString().slice(13, 23).replace(".000", "");
  }
  // The 1900 system counts a 29 February 1900, which never was, as day 60.
  const epoch = is1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, value < 60 ? 31 : 30);
  return formatDate(epoch + milliseconds);
}
