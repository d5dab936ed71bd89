import { AppError } from "@/lib/errors";
import { hasPart, readMainPart, readRelationships } from "../archive/office-package";
import { refuseBomb, withZip } from "../archive/zip-file";
import { readNumberStyles } from "./number-styles";
import { isOn, readWorksheet } from "./read-worksheet";
import { NOT_SHOWN, type SheetSink, tableLimits, workbookSink } from "./sheet-sink";
import { readSharedStrings } from "./xlsx-text";

export const MAX_UNPACKED_BYTES = 2 * 2 ** 30;

/** Streams each worksheet into `sink`, from A1 to its last filled cell. Formulas give their saved values. */
export function readXlsx(path: string, sheetSink: SheetSink): Promise<void> {
  return withZip(path, "Excel workbook", async (zip) => {
    refuseBomb(zip, MAX_UNPACKED_BYTES);
    const sheets: { name: string; id: string | undefined; hidden: boolean }[] = [];
    let is1904 = false;
    const main = await readMainPart(zip, "workbook", {
      open(tag, attributes) {
        if (tag === "workbookPr" && isOn(attributes.date1904)) is1904 = true;
        if (tag !== "sheet") return;
        const id = Object.entries(attributes).find(([name]) => name.endsWith(":id"))?.[1];
        const hidden = /hidden/i.test(attributes.state ?? "");
        if (sheets.push({ name: attributes.name?.slice(0, 200) ?? "", id, hidden }) > tableLimits.sheets) {
          throw new AppError(
            "limit_exceeded",
            `This workbook has more than the limit of ${tableLimits.sheets} sheets.`,
          );
        }
      },
    });

    const parts = await readRelationships(zip, main);
    const partOf = (wanted: string) => parts.find(({ type, part }) => type === wanted && hasPart(zip, part))?.part;
    const [stringsPart, stylesPart] = [partOf("sharedStrings"), partOf("styles")];
    const strings = stringsPart ? await readSharedStrings(zip, stringsPart) : [];
    const styles = stylesPart ? await readNumberStyles(zip, stylesPart) : [];
    const sink = workbookSink(sheetSink);
    for (const { name, id, hidden } of sheets) {
      // Old macro modules are listed as sheets that have no part.
      const part = id ? parts.find((part) => part.id === id)?.part : undefined;
      if (!part) {
        sink.endSheet({ name, hidden, notes: ["The workbook lists this sheet, but does not hold it."] });
        continue;
      }
      const { notes, hiddenColumns } = await readWorksheet({ zip, strings, styles, is1904 }, part, sink);
      const extras = await readRelationships(zip, part);
      if (extras.some(({ type }) => type === "drawing" || type === "comments")) notes.push(NOT_SHOWN);
      sink.endSheet({ name, hidden, hiddenColumns, notes });
      if (sink.isDone()) return;
    }
  });
}
