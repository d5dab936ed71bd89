const SOFT_HYPHEN = "\u00ad";

/** What an operation that shows text is given. A number is a distance. */
export type Shown = ({ unicode: string; width: number } | number | null)[];

export const glyphsOf = (shown: Shown) => shown.flatMap((glyph) => (typeof glyph === "object" && glyph) || []);

/** The page's signs without spaces, and the places in them that have a hyphen before or after. */
function findHyphens(operations: Shown[]) {
  const [before, after] = [new Set<number>(), new Set<number>()];
  let drawn = "";
  let followsSpace = true;
  for (const glyphs of operations.map(glyphsOf)) {
    for (const [at, { unicode, width }] of glyphs.entries()) {
      if (unicode !== SOFT_HYPHEN) drawn += unicode.normalize("NFKC").replace(/\s/g, "");
      else if (width > 0 && (followsSpace || glyphs[at + 1]?.unicode.trim())) before.add(drawn.length);
      else if (width > 0) after.add(drawn.length - 1);
      followsSpace = !unicode.trim();
    }
  }
  return { drawn, before, after };
}

/**
 * Some fonts call their hyphen a soft hyphen, which pdf.js leaves out: 1-12 would read as 112, and -5 as 5. This puts
 * those that are drawn back into the page's items, and marks the items that it changed.
 */
export function restoreHyphens(items: { text: string; isMended?: true }[], operations: Shown[]) {
  if (!operations.some((shown) => glyphsOf(shown).some(({ unicode }) => unicode === SOFT_HYPHEN))) return;
  const { drawn, before, after } = findHyphens(operations);
  let cursor = 0;
  for (const item of items) {
    const start = drawn.indexOf(item.text.normalize("NFKC").replace(/\s/g, ""), cursor);
    if (start < 0) continue;
    cursor = start;
    const text = item.text.replace(/\S/gu, (sign) => {
      const first = cursor;
      cursor += sign.normalize("NFKC").replace(/\s/g, "").length;
      return (before.has(first) ? "-" : "") + sign + (after.has(cursor - 1) ? "-" : "");
    });
    if (text !== item.text) Object.assign(item, { text, isMended: true });
  }
}
