import type { PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";

/** In order: Japanese and Korean text has Han characters too. */
const scripts = [
  { name: "japanese", characters: /[\p{sc=Hiragana}\p{sc=Katakana}]/u },
  { name: "korean", characters: /\p{sc=Hangul}/u },
  { name: "chinese", characters: /\p{sc=Han}/u },
];

type PdfFont = { missingFile?: boolean; loadedName: string; systemFontInfo?: { loadedName: string } };

/**
 * CJK documents often name a font without embedding it, and many computers have none to put in its place. The
 * function returned gives such fonts a shipped face, and says whether the page must be drawn again.
 */
export function createFontFallback(signal: AbortSignal) {
  const handled = new Set<string>();

  return async function addFallbackFonts(page: PDFPageProxy): Promise<boolean> {
    const missing = new Map<string, string>();
    for (const [id, font] of page.commonObjs as Iterable<[string, PdfFont | null]>) {
      if (!font?.missingFile || handled.has(id)) continue;
      missing.set(id, font.systemFontInfo?.loadedName ?? font.loadedName);
    }
    if (missing.size === 0) return false;

    const items = (await page.getTextContent()).items.filter((item) => "str" in item);
    const pageText = items.map(({ str }) => str).join("");
    const script = scripts.find(({ characters }) => characters.test(pageText));
    if (!script) return false;

    const faces = [...missing]
      .filter(([id]) => items.some(({ fontName, str }) => fontName === id && hasCjk(str)))
      .map(([id, family]) => {
        handled.add(id);
        return new FontFace(family, `url(/api/fonts/${script.name})`);
      });
    for (const face of faces) {
      document.fonts.add(await face.load());
      signal.addEventListener("abort", () => document.fonts.delete(face));
    }
    return faces.length > 0;
  };
}

const hasCjk = (text: string) => scripts.some(({ characters }) => characters.test(text));
