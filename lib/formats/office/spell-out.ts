// The parser passes over some of what a person sees. These functions rewrite that as markup which it does read.

import { decodeSymbols, protect, symbolAt } from "./symbol-fonts";
import { isSwitchedOn, type WordStyle } from "./word-styles";

export const TRACKED =
  "It has tracked changes that are not yet accepted. Its text marks them as [inserted: …] and [deleted: …].";
export const ACCEPTED = "Some tracked changes are read as if they were accepted, and are not marked.";
const HIDDEN = "Text that is formatted as hidden was left out.";

export const attributeOf = (tag: string, name: string) => new RegExp(`\\s${name}=["']([^"']*)`).exec(tag)?.[1] ?? "";
const wordRun = (text: string) => `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;

/** The parser knows Word's elements only by the prefix `w`. */
export function withUsualPrefix(xml: string) {
  const prefix = /xmlns:(\w+)="[^"]*\/wordprocessingml\/(?:2006\/)?main"/.exec(xml)?.[1] ?? "w";
  if (prefix === "w" || xml.includes("xmlns:w=")) return xml;
  const prefixed = new RegExp(`(?<=[</\\s])${prefix}:|(?<=xmlns:)${prefix}=`, "g");
  return xml.replace(/<[^<>]*>/g, (tag) => tag.replace(prefixed, (found) => `w${found.at(-1)}`));
}

function markWordChanges(xml: string, notes: Set<string>) {
  const changes = /<m:oMath[ >].*?<\/m:oMath>|<(\/?)w:(ins|del|moveTo|moveFrom)(?: [^<>]*[^/<>])?>|<(\/?)w:delText\b/gs;
  return xml.replace(changes, (found, isEnd?: string, change?: string, isTextEnd?: string) => {
    if (isTextEnd !== undefined) return `<${isTextEnd}w:t`;
    if (!change) {
      // A mark inside an equation would become part of it.
      if (/<w:(ins|del) /.test(found)) notes.add(ACCEPTED);
      return found.replace(/<w:del [^<>]*[^/<>]>.*?<\/w:del>/gs, "");
    }
    notes.add(TRACKED);
    return wordRun(isEnd ? "]" : change === "ins" || change === "moveTo" ? "[inserted: " : "[deleted: ");
  });
}

/** Word keeps a paragraph's large first letter in a paragraph of its own. */
const joinDropCaps = (xml: string) =>
  xml.replace(
    /<w:framePr [^<>]*w:dropCap="(?:drop|margin)".{0,999}?<\/w:pPr>(.{0,999}?)<\/w:p>(\s*<w:p(?: [^<>]*[^/<>])?>(?:\s*<w:pPr>.*?<\/w:pPr>)?)/gs,
    "</w:pPr></w:p>$2$1",
  );

/** Symbols, tracked changes, hidden text, numbers that come from a style, and rows that start in a later column. */
export function spellOutWord(xml: string, styles: Map<string, WordStyle>, notes: Set<string>): string {
  const styleIn = (properties: string, tag: string) =>
    styles.get(new RegExp(`<w:${tag} w:val="([^"]*)"`).exec(properties)?.[1] ?? "\0");
  const withoutHistory = withUsualPrefix(xml)
    .replace(/<w:(\w+PrChange)\b[^<>]*[^/<>]>.*?<\/w:\1>/gs, "")
    .replace(/<w:(ins|del)( [^<>]*[^/<>])><\/w:\1>/g, "");
  return markWordChanges(joinDropCaps(withoutHistory), notes)
    .replace(/<w:sym [^<>]*?(?:\/>|><\/w:sym>)/g, (tag) => {
      const symbol = symbolAt(attributeOf(tag, "w:font"), Number.parseInt(attributeOf(tag, "w:char"), 16));
      return `<w:t xml:space="preserve">${protect(symbol)}</w:t>`;
    })
    .replace(
      /<w:r(?: [^<>]*[^/<>])?>\s*(<w:rPr>.*?<\/w:rPr>)((?:(?!<\/?w:r[ >]).)*<\/w:r>)?/gs,
      (run, format, rest) => {
        const isHidden = format.includes("<w:vanish")
          ? isSwitchedOn(format, "vanish")
          : styleIn(format, "rStyle")?.isHidden;
        if (!isHidden || !rest?.includes("</w:t>")) return run;
        notes.add(HIDDEN);
        return "";
      },
    )
    .replace(/<w:pPr>.*?<\/w:pPr>/gs, (properties) => {
      if (properties.includes('<w:numId w:val="0"')) return properties.replace(/<w:numPr>.*?<\/w:numPr>/s, "");
      const numbering = styleIn(properties, "pStyle")?.numbering;
      if (!numbering || properties.includes("<w:numId ")) return properties;
      const level = /<w:ilvl [^<>]*>/.exec(properties)?.[0] ?? "$&";
      const rest = properties.replace(/<w:numPr>.*?<\/w:numPr>/s, "");
      return rest.replace("<w:pPr>", () => `<w:pPr>${numbering.replace(/<w:ilvl [^<>]*>/, level)}`);
    })
    .replace(/<w:gridBefore w:val="([1-9]\d?)"\s*\/>.*?<\/w:trPr>/gs, (properties, columns) => {
      return `${properties}<w:tc><w:tcPr><w:gridSpan w:val="${columns}"/></w:tcPr><w:p/></w:tc>`;
    });
}

/** PowerPoint names a second font for the symbols of a run. */
export function spellOutSlide(xml: string, write = protect): string {
  return xml.replace(/(<a:sym [^<>]*>)((?:(?!<\/a:r>|<a:t>).){0,500}<a:t>)([^<]*)/gs, (_, tag, between, text) => {
    const font = attributeOf(tag, "typeface");
    const decoded = text.replace(/[\uf020-\uf0ff]/g, (sign: string) => write(decodeSymbols(sign, font)));
    return tag + between + decoded;
  });
}

/** OpenDocument keeps deleted text in a list at the top, and leaves a marker in its place. */
export function spellOutOpenDocument(xml: string, notes: Set<string>): string {
  const changes = new Map(
    [...xml.matchAll(/<text:changed-region( [^<>]*)>(.*?)<\/text:changed-region>/gs)].map(([, tag = "", body = ""]) => [
      attributeOf(tag, "text:id") || attributeOf(tag, "xml:id"),
      body,
    ]),
  );
  let slide = 0;
  // A slide's number is saved as the word "<number>".
  const numbered = xml.replace(/<draw:page |<text:page-number>&lt;[^<>]*<\/text:page-number>/g, (found) => {
    if (!found.startsWith("<draw")) return String(slide);
    slide++;
    return found;
  });
  return numbered.replace(/<text:change(-start|-end)? [^<>]*\/>/g, (marker, edge?: string) => {
    const change = changes.get(attributeOf(marker, "text:change-id")) ?? "";
    const kind = /<text:(insertion|deletion)/.exec(change)?.[1];
    if (!kind) return marker;
    notes.add(TRACKED);
    if (edge) return edge === "-end" ? "]" : `[${kind === "insertion" ? "inserted" : "deleted"}: `;
    const words = change.replace(/<office:change-info>.*?<\/office:change-info>/s, "");
    const text = words.replace(/<\/text:[ph]>|<text:(s|tab|line-break)\b[^<>]*>/g, " ").replace(/<[^<>]*>/g, "");
    return `[deleted: ${text.trim()}]`;
  });
}

/** Word writes a symbol as a field with no result. A list's numbers are taken as written, since the parser recounts them. */
export function spellOutRtf(rtf: string): string {
  const field =
    /\{\\field\s*\{\\\*\\fldinst[^}]{0,200}?SYMBOL (\d+) \\\\f "([^"]{1,40})"[^{}]*\}+\s*\{\\fldrslt[^{}]*\}\}/g;
  const listed = rtf.includes("{\\listtext")
    ? rtf.replace(/\{\\listtext\b/g, "{").replace(/(?<!\\)\\(ls|ilvl)\d+/g, "\\ltrpar")
    : rtf;
  return listed.replace(field, (_, code, font) => {
    const units = protect(symbolAt(font, Number(code))).split("");
    return `{\\uc1${units.map((unit) => `\\u${(unit.charCodeAt(0) << 16) >> 16}?`).join("")}}`;
  });
}
