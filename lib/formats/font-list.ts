const upright = ["400Regular", "700Bold"];

/**
 * The fonts of documents and charts, in order of preference. The build copies these few styles out of their
 * `@expo-google-fonts` packages, which hold five times as much, into dist/fonts.
 */
export const fontList = [
  { family: "Noto Sans", styles: [...upright, "400Regular_Italic", "700Bold_Italic"] },
  // It joins letters without merging them into one glyph. A PDF reader gives a merged glyph's letters in reverse.
  { family: "Amiri", styles: upright },
  { family: "Noto Sans Hebrew", styles: upright },
  { family: "Noto Sans Thai", styles: upright },
  { family: "Noto Sans SC", styles: upright },
  { family: "Noto Sans JP", styles: upright },
  { family: "Noto Sans KR", styles: upright },
  { family: "Noto Sans Math", styles: ["400Regular"] },
  { family: "Noto Emoji", styles: ["400Regular"] },
  { family: "Noto Sans Symbols 2", styles: ["400Regular"] },
  { family: "Noto Sans Mono", styles: upright },
];

/** As wide as Calibri, Arial and Times New Roman, so that a slide's lines break where they did. */
export const slideFontList = ["Carlito", "Arimo", "Tinos"].map((family) => ({
  family,
  styles: [...upright, "400Regular_Italic"],
}));

export const fontFileName = (family: string, style: string) => `${family.replaceAll(" ", "")}_${style}.ttf`;
