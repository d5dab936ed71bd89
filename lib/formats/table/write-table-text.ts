import type { TextFile } from "../text/text-chunks";
import { type TextPart, type TextSummary, writeTextParts } from "../text/text-parts";
import { cellText } from "./cells";
import { readSheets } from "./read-sheets";

const MAX_CHARACTERS = 20_000_000;

/** A workbook's words as a person sees them: each sheet's name, then a line a row. */
export async function writeTableText({ outputPath, ...file }: TextFile & { outputPath: string }): Promise<TextSummary> {
  const parts: TextPart[] = [];
  let lines = "";
  let characters = 0;
  const isDone = () => characters + lines.length > MAX_CHARACTERS;
  await readSheets(file, {
    addRow(row, isHidden) {
      if (row.length > 0 && !isDone()) lines += `${row.map(cellText).join("\t")}${isHidden ? "\t(hidden row)" : ""}\n`;
    },
    endSheet({ name = "", hidden }) {
      parts.push({ text: `${name}${hidden ? " (hidden sheet)" : ""}\n${lines}\n` });
      characters += lines.length;
      lines = "";
    },
    isDone,
  });
  if (lines) parts.push({ text: lines });
  await writeTextParts(outputPath, parts);
  return { notes: isDone() ? ["Only the first 20 million characters of this workbook are read as text."] : [] };
}
