import { readXmlPart } from "../archive/office-package";
import type { Zip } from "../archive/zip-file";

const unescapeCharacter = (_: string, code: string) => String.fromCharCode(Number.parseInt(code, 16));

/** Gathers the text of `<t>` elements, without the phonetic hints of East Asian text. Raised text follows a `^`. */
export function textCollector() {
  let text = "";
  let isInText = false;
  let isInHint = false;
  let isRaised = false;
  return {
    open(tag: string, { val }: Record<string, string>) {
      if (tag === "t") isInText = true;
      else if (tag === "rPh") isInHint = true;
      else if (tag === "vertAlign") isRaised = val === "superscript";
    },
    close(tag: string) {
      if (tag === "t") isInText = isRaised = false;
      else if (tag === "rPh") isInHint = false;
    },
    text(piece: string) {
      if (!isInText || isInHint) return;
      text += isRaised && /^[-−+]?\d/.test(piece) ? `^${piece}` : piece;
      isRaised = false;
    },
    take() {
      const whole = text;
      text = "";
      return unescapeText(whole);
    },
  };
}

export const unescapeText = (text: string) =>
  text.includes("_x") ? text.replace(/_x([\da-f]{4})_/gi, unescapeCharacter) : text;

export async function readSharedStrings(zip: Zip, part: string): Promise<string[]> {
  const strings: string[] = [];
  const collector = textCollector();
  await readXmlPart(zip, part, {
    ...collector,
    close: (tag) => (tag === "si" ? strings.push(collector.take()) : collector.close(tag)),
  });
  return strings;
}
