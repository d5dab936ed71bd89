import { codePoint } from "dingbat-to-unicode";

/** Stands for a character that only its font knows. */
export const UNKNOWN_SYMBOL = "⍰";

/** Word stores a symbol font's character either at its own code or this much higher. */
const PRIVATE_ROW = 0xf000;
const DECODED_ROW = 0xf100;

const isSymbolFont = (font: string) => /^(symbol|webdings|wingdings( [23])?)$/i.test(font);

export function symbolAt(font: string, code: number): string {
  const own = code >= PRIVATE_ROW && code <= PRIVATE_ROW + 0xff ? code - PRIVATE_ROW : code;
  if (isSymbolFont(font) && own <= 0xff) return codePoint(font, own)?.string ?? UNKNOWN_SYMBOL;
  return own === code && code >= 0x20 && code < 0xd800 ? String.fromCharCode(code) : UNKNOWN_SYMBOL;
}

/** The characters that a person sees: in the Symbol font, "m" is μ. `privateOnly` leaves ordinary letters alone. */
export function decodeSymbols(text: string, font = "", privateOnly = false): string {
  const family = font.replace(/["';]/g, "").trim();
  const coded = isSymbolFont(family) && !privateOnly ? /[!-~\xa1-\xfe\uf020-\uf0ff]/g : /[\uf020-\uf0ff]/g;
  return text
    .replace(coded, (character) => symbolAt(family, character.charCodeAt(0)))
    .replace(/[\uf120-\uf1ff]/g, (character) => String.fromCharCode(character.charCodeAt(0) - DECODED_ROW));
}

/** Carries a decoded symbol through the parser: it needs no escaping, and `decodeSymbols` gives it back unchanged. */
export const protect = (symbol: string) =>
  symbol.replace(/[ -\xff]/g, (character) => String.fromCharCode(character.charCodeAt(0) + DECODED_ROW));
