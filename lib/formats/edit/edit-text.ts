import { readFile, stat, writeFile } from "node:fs/promises";
import { text as readAll } from "node:stream/consumers";
import { AppError } from "@/lib/errors";
import { LOST, type TextFile, textChunks } from "../text/text-chunks";
import { type Change, describeChange, type Edit, replacementsIn, requirePlaces, splice } from "./find-passage";

const MAX_BYTES = 100 * 2 ** 20;
const BYTE_ORDER_MARK = "\ufeff";

/** Changes passages of a text file. All else keeps its bytes, line endings included, if the file is in UTF-8. */
export async function editText({ outputPath, edits, ...file }: TextFile & { outputPath: string; edits: Edit[] }) {
  if ((await stat(file.path)).size > MAX_BYTES) {
    throw new AppError(
      "limit_exceeded",
      `"${file.fileName}" is over the limit of ${MAX_BYTES / 2 ** 20} MiB for editing.`,
    );
  }
  const bytes = await readFile(file.path);
  let text = await readAll(textChunks(file));
  const mark = ["", BYTE_ORDER_MARK].find((start) => bytes.equals(Buffer.from(start + text)));
  if (mark === undefined && text.includes(LOST)) {
    const advice = "Open it and choose its encoding, or give `encoding` to inspect_artifact, then edit it.";
    throw new AppError(
      "unreadable_file",
      `"${file.fileName}" is in another encoding, and would lose characters. ${advice}`,
    );
  }

  const lineBreak = /\r?\n/.exec(text)?.[0] ?? "\n";
  const inFileStyle = (passage: string) => passage.toWellFormed().replace(/\r?\n/g, lineBreak);
  const changes: Change[] = [];
  for (const [index, edit] of edits.entries()) {
    const matches = replacementsIn(text, { find: inFileStyle(edit.find), replace: inFileStyle(edit.replace) });
    requirePlaces(matches.length, edit, index + 1, text);
    changes.push(...matches.map((match) => describeChange(text, match)));
    text = splice(text, matches);
  }

  // The mark outranks an encoding that the file declares, or that was chosen for it.
  await writeFile(outputPath, (mark ?? BYTE_ORDER_MARK) + text);
  const isReadBack = (await readAll(textChunks({ ...file, path: outputPath }))) === text;
  if (!isReadBack) await writeFile(outputPath, BYTE_ORDER_MARK + text);
  return { changes, notes: mark === undefined || !isReadBack ? ["The new version is saved as UTF-8."] : [] };
}
