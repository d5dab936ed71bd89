import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { AppError } from "@/lib/errors";
import { entryName, refuseBomb, withZip } from "../archive/zip-file";
import { numberLists } from "./number-lists";
import { spellOutOpenDocument, spellOutSlide, spellOutWord, withUsualPrefix } from "./spell-out";
import { readWordStyles } from "./word-styles";

const MAX_UNPACKED_BYTES = 512 * 2 ** 20;
const WORD_TEXT = /^word\/(document|header|footer|footnotes|endnotes|comments)\d*\.xml$/;

const packages = {
  docx: { label: "Word document", mainPart: /^word\/document\d*\.xml$/i },
  pptx: { label: "PowerPoint presentation", mainPart: /^ppt\/presentation\.xml$/i },
  odt: { label: "OpenDocument text", mainPart: /^content\.xml$/ },
  odp: { label: "OpenDocument presentation", mainPart: /^content\.xml$/ },
  epub: { label: "EPUB book", mainPart: /\.opf$/i },
};
export type PackageType = keyof typeof packages;

/** The document with all that a person sees spelled out for the parser. Unpacking it also proves it whole. */
export function preparePackage(path: string, type: PackageType, notes: Set<string>) {
  const { label, mainPart } = packages[type];
  return withZip(path, label, async (zip) => {
    refuseBomb(zip, MAX_UNPACKED_BYTES);
    if (!zip.entries.some((entry) => mainPart.test(entryName(entry)))) {
      throw new AppError(
        "unreadable_file",
        `This is a ZIP file with no ${label} in it. Check that its extension is right.`,
      );
    }
    const parts = new Map<string, Buffer>();
    for (const entry of zip.entries) {
      const name = entryName(entry);
      if (!name.endsWith("/")) parts.set(name, await buffer(await zip.file.openReadStreamPromise(entry)));
    }
    if (/<manifest:encryption-data/.test(String(parts.get("META-INF/manifest.xml")))) {
      throw new AppError("unreadable_file", `This ${label} is protected by a password. Save a copy without one.`);
    }
    const styles = readWordStyles(withUsualPrefix(String(parts.get("word/styles.xml") ?? "")));
    const spellOutOf = (name: string) => {
      if (WORD_TEXT.test(name)) return (xml: string) => spellOutWord(xml, styles, notes);
      if (/^word\/(styles|numbering)\.xml$/.test(name)) return withUsualPrefix;
      if (/^ppt\/(slides|notesSlides)\/[^/]+\.xml$/.test(name)) return spellOutSlide;
      if (name !== "content.xml") return undefined;
      return (xml: string) => numberLists(spellOutOpenDocument(xml, notes), String(parts.get("styles.xml") ?? ""));
    };

    const repacked = new ZipFile();
    for (const [name, bytes] of parts) {
      // The rare part in UTF-16 has NULs, and goes through as it is.
      const text = bytes.subarray(0, 8).includes(0) ? undefined : spellOutOf(name)?.(String(bytes));
      repacked.addBuffer(text === undefined ? bytes : Buffer.from(text), name, { compress: false });
    }
    repacked.end();
    const slideList = String(parts.get(type === "odp" ? "content.xml" : "ppt/presentation.xml") ?? "");
    const slideCount = slideList.match(/<(?:draw:page|p:sldId)[\s>]/g)?.length ?? 0;
    return { slideCount, bytes: await buffer(repacked.outputStream), styles, partNames: [...parts.keys()] };
  });
}
