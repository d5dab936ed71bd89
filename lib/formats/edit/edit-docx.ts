import { AppError } from "@/lib/errors";
import { readEntry, rewriteZip } from "../archive/rewrite-zip";
import { entryName, refuseBomb, withZip } from "../archive/zip-file";
import { type Piece, readPieces } from "./docx-pieces";
import {
  type Change,
  describeChange,
  type Edit,
  findPassage,
  type Replacement,
  replacementsIn,
  requirePlaces,
} from "./find-passage";
import { replaceInPieces } from "./replace-in-pieces";

const MAX_UNPACKED_BYTES = 512 * 2 ** 20;
const TEXT_PART = /^word\/(document|header|footer|footnotes|endnotes)\d*\.xml$/i;

const joinText = (pieces: Piece[]) => pieces.map(({ text }) => text).join("");

/** Paragraphs end in one line break here. XML cannot hold most control characters. */
const asLines = (text: string) =>
  text
    .toWellFormed()
    .replace(/(\r?\n)+/g, "\n")
    .replace(/[^\P{Cc}\n\t]|[\u2029\ufffe\uffff]/gu, "");

/** A model reads the document as Markdown, and may quote its marks and the numbers that Word generates. */
const withoutMarkdown = (text: string) =>
  text
    .replace(/(?<!\\)(\*{1,3}|~~)(?=\S)(.+?)\1/g, "$2")
    .replace(/^[ \t]*(#+ )?([-*] |\(?\w{1,3}(\.\d+)*\\?[.)] |\d+(\.\d+)* )?/gm, "")
    .replace(/\\([^\w\s])/g, "$1");

/** Removing all the words of a paragraph removes the paragraph, which would otherwise stay as an empty, numbered line. */
function withEmptiedParagraph(text: string, match: Replacement): Replacement {
  const isWhole = match.text === "" && (text[match.start - 1] ?? "\n") === "\n" && text[match.end] === "\n";
  return isWhole ? { ...match, end: match.end + 1 } : match;
}

function applyEdit(parts: Map<string, string>, given: Edit, number: number): Change[] {
  const read = [...parts].map(([name, xml]) => {
    const pieces = readPieces(xml).filter(({ isFallback }) => !isFallback);
    return { name, xml, pieces, text: joinText(pieces) };
  });
  const plain = { ...given, find: asLines(given.find), replace: asLines(given.replace) };
  const unmarked = { ...given, find: withoutMarkdown(plain.find), replace: withoutMarkdown(plain.replace) };
  const countOf = ({ find }: Edit) =>
    find ? read.reduce((sum, { text }) => sum + findPassage(text, find).length, 0) : 0;
  const edit = countOf(plain) > 0 ? plain : unmarked;
  requirePlaces(countOf(edit), edit, number, read.map(({ text }) => text).join(""));

  const placesIn = (text: string) => replacementsIn(text, edit).map((match) => withEmptiedParagraph(text, match));
  return read.flatMap(({ name, xml, pieces, text }) => {
    const matches = placesIn(text);
    if (matches.length === 0) return [];
    const edited = replaceInPieces(xml, pieces, matches);
    // Reading it again also proves that the XML is still whole.
    const copies = readPieces(edited).filter(({ isFallback }) => isFallback);
    parts.set(name, replaceInPieces(edited, copies, placesIn(joinText(copies))));
    return matches.map((match) => describeChange(text, match));
  });
}

/** Changes passages of a Word document's text, headers, footers and notes. All other parts keep their bytes. */
export function editDocx({ path, outputPath, edits }: { path: string; outputPath: string; edits: Edit[] }) {
  return withZip(path, "Word document", async (zip) => {
    refuseBomb(zip, MAX_UNPACKED_BYTES);
    const original = new Map<string, string>();
    for (const entry of zip.entries) {
      if (TEXT_PART.test(entryName(entry))) original.set(entryName(entry), String(await readEntry(zip, entry)));
    }
    if (original.size === 0) throw new AppError("unreadable_file", "This is a ZIP file with no Word document in it.");
    const parts = new Map(original);
    const changes = edits.flatMap((edit, index) => applyEdit(parts, edit, index + 1));
    await rewriteZip(zip, new Map([...parts].filter(([name, xml]) => xml !== original.get(name))), outputPath);
    return { changes, notes: [] as string[] };
  });
}
