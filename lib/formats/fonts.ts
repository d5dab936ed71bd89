import { readFileSync } from "node:fs";
import path from "node:path";
import { create, type Font } from "fontkit";
import { packageRoot } from "@/lib/package-root";
import { fontFileName, fontList } from "./font-list";

export const fontFolder = path.join(packageRoot, "dist", "fonts");

const opened = new Map<string, Font>();

function openFont(family: string) {
  const file = path.join(fontFolder, fontFileName(family, "400Regular"));
  const font = opened.get(family) ?? (create(readFileSync(file)) as Font);
  opened.set(family, font);
  return font;
}

function findFont(codePoint: number) {
  const entry = fontList.find(({ family }) => openFont(family).hasGlyphForCodePoint(codePoint));
  return entry && openFont(entry.family);
}

/** The families that between them can draw `text`, in order of preference. */
export function findFamilies(text: string) {
  const used = new Set([...new Set(text)].map((character) => findFont(character.codePointAt(0) ?? 0)));
  return fontList.map(({ family }) => family).filter((family) => opened.has(family) && used.has(openFont(family)));
}

/** The distinct visible characters of `text` that none of our fonts can draw. */
export function findMissingCharacters(text: string) {
  const invisible = /[\s\p{Cc}\p{Default_Ignorable_Code_Point}]/u;
  return [...new Set(text)].filter(
    (character) => !invisible.test(character) && !findFont(character.codePointAt(0) ?? 0),
  );
}

/** The width of a line of text in ems, without kerning. */
export function measureEms(text: string) {
  return [...text].reduce((width, character) => {
    const codePoint = character.codePointAt(0) ?? 0;
    const font = findFont(codePoint);
    return width + (font ? font.glyphForCodePoint(codePoint).advanceWidth / font.unitsPerEm : 1);
  }, 0);
}
