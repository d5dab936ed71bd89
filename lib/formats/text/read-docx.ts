import { finished } from "node:stream/promises";
import { readMainPart, readRelationships, readXmlPart, type XmlHandlers } from "../archive/office-package";
import { refuseBomb, withZip } from "../archive/zip-file";

const LABEL = "Word document";
const MAX_UNPACKED_BYTES = 256 * 2 ** 20;

/**
 * A paragraph a line, with tabs between a table's cells, and then the footnotes. Tracked changes read as accepted.
 * Stops soon after `wantedCharacters`.
 */
export function readDocxText(path: string, wantedCharacters: number): Promise<string> {
  return withZip(path, LABEL, async (zip) => {
    refuseBomb(zip, MAX_UNPACKED_BYTES);
    const pieces: string[] = [];
    let length = 0;
    const handlers = textHandlers((piece) => {
      pieces.push(piece);
      length += piece.length;
    });
    handlers.isDone = () => length > wantedCharacters;

    const main = await readMainPart(zip, "document", handlers);
    for (const { type, part } of await readRelationships(zip, main)) {
      if (length <= wantedCharacters && ["footnotes", "endnotes"].includes(type))
        await readXmlPart(zip, part, handlers);
    }
    return length > wantedCharacters ? pieces.join("") : pieces.join("").trimEnd();
  });
}

/** Unpacks every part and discards it. A browser may then unpack the file without meeting a bomb. */
export function checkDocx({ path }: { path: string }): Promise<void> {
  return withZip(path, LABEL, async (zip) => {
    refuseBomb(zip, MAX_UNPACKED_BYTES);
    await readMainPart(zip, "document", {});
    for (const entry of zip.entries) await finished((await zip.file.openReadStreamPromise(entry)).resume());
  });
}

/** `Fallback` repeats a text box for older programs; `tabs` defines tab stops; `moveFrom` is text that has left. */
const SKIPPED = new Set(["Fallback", "tabs", "moveFrom"]);
const CHARACTERS = new Map([
  ["tab", "\t"],
  ["br", "\n"],
  ["cr", "\n"],
  ["noBreakHyphen", "-"],
]);

function textHandlers(write: (text: string) => void): XmlHandlers {
  let skipped = 0;
  let cellDepth = 0;
  let isInText = false;
  /** What goes before the next text of a table's row: nothing may trail its last cell. */
  let gap = "";

  return {
    open(tag) {
      if (SKIPPED.has(tag)) skipped++;
      if (skipped > 0) return;
      if (tag === "t") isInText = true;
      else if (tag === "tc") cellDepth++;
      else if (CHARACTERS.has(tag)) write(cellDepth > 0 ? " " : (CHARACTERS.get(tag) ?? ""));
    },
    text(text) {
      if (!isInText) return;
      write(gap + text);
      gap = "";
    },
    close(tag) {
      if (SKIPPED.has(tag)) skipped--;
      if (skipped > 0) return;
      if (tag === "t") isInText = false;
      if (tag === "p" && cellDepth > 0) gap ||= " ";
      if (tag === "tc") {
        cellDepth--;
        gap = `${gap.replace(" ", "")}\t`;
      }
      if (tag === "tr" || (tag === "p" && cellDepth === 0)) {
        write("\n");
        gap = "";
      }
    },
  };
}
