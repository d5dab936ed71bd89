// The renderer passes over some of what PowerPoint works out. These functions rewrite that as markup which it draws.

import path from "node:path";
import { readEntry, rewriteZip } from "../archive/rewrite-zip";
import { entryName, withZip } from "../archive/zip-file";
import { attributeOf, spellOutSlide } from "../office/spell-out";
import { decodeSymbols } from "../office/symbol-fonts";
import { withTableStyles } from "./table-styles";

const DRAWING = /^ppt\/(slides|slideLayouts|slideMasters|diagrams|theme)\/(slide|drawing|theme)[^/]*\.xml$/;

/** The renderer counts through a whole text box. PowerPoint starts again when a list is broken or given a new start. */
function withListNumbers(body: string) {
  const lists: ({ tag: string; number: number } | undefined)[] = [];
  const counted = new Map<string, number>();
  return body.replace(/<a:p>.*?<\/a:p>/gs, (paragraph) => {
    if (!paragraph.includes("<a:t>")) return paragraph;
    const level = Math.min(8, Number(/<a:pPr [^<>]*lvl="(\d)"/.exec(paragraph)?.[1] ?? 0));
    const tag = /<a:buAutoNum [^<>]*>/.exec(paragraph)?.[0];
    const list = lists[level];
    lists.length = level;
    if (!tag) return paragraph;
    const number = list?.tag === tag ? list.number + 1 : Number(attributeOf(tag, "startAt") || 1);
    lists[level] = { tag, number };
    const type = attributeOf(tag, "type");
    const count = counted.get(type + level) ?? 0;
    counted.set(type + level, count + 1);
    return paragraph.replace(tag, `<a:buAutoNum type="${type}" startAt="${number - count}"/>`);
  });
}

/** A shape's style gives its text a colour, usually white. */
function withStyleColor(shape: string) {
  const color = /<a:fontRef [^<>]*[^/]>(.+?)<\/a:fontRef>/s.exec(shape)?.[1];
  if (!color) return shape;
  const level = (at: number) =>
    `<a:lvl${at}pPr><a:defRPr><a:solidFill>${color}</a:solidFill></a:defRPr></a:lvl${at}pPr>`;
  const styles = `<a:lstStyle>${[1, 2, 3].map(level).join("")}</a:lstStyle>`;
  return shape.replace(/<a:lstStyle\s*\/>|<a:lstStyle><\/a:lstStyle>/, () => styles);
}

/** SmartArt gives a shape's text a box of its own, which stays upright when the shape is turned. */
function withTextBox(shape: string) {
  const [, tag = "", box] = /<dsp:txXfrm([^<>]*)>(.*?)<\/dsp:txXfrm>/s.exec(shape) ?? [];
  const text = /<dsp:txBody>.*<\/dsp:txBody>/s.exec(shape)?.[0];
  if (!box || !text) return shape;
  const turn = Number(attributeOf(tag, "rot")) + Number(attributeOf(/<a:xfrm[^<>]*>/.exec(shape)?.[0] ?? "", "rot"));
  const frame = `<a:xfrm rot="${turn}">${box}</a:xfrm><a:prstGeom prst="rect"/><a:noFill/><a:ln><a:noFill/></a:ln>`;
  return `${shape.replace(text, "")}<dsp:sp><dsp:spPr>${frame}</dsp:spPr>${text}</dsp:sp>`;
}

const withPlainBullets = (xml: string) =>
  xml.replace(/(<a:buFont [^<>]*>)\s*<a:buChar char="([^"&])"/g, (_, font, sign) => {
    const plain = decodeSymbols(sign, attributeOf(font, "typeface"));
    return `<a:buChar char="${/[<&"⍰\p{Co}]/u.test(plain) ? "•" : plain}"`;
  });

/** The renderer takes a tint for how much white is added. PowerPoint means how much colour is kept, in linear light. */
const withTints = (xml: string) =>
  xml.replace(/(?<=<a:tint val=")\d+(?=")/g, (kept) =>
    String(Math.round(100_000 * Math.max(0, 1 - Number(kept) / 100_000) ** (1 / 2.2))),
  );

function spellOutDrawing(xml: string, tableStyles: string) {
  const symbols = spellOutSlide(xml, (sign) => `&#${sign.codePointAt(0)};`);
  return withTints(withTableStyles(withPlainBullets(symbols), tableStyles))
    .replace(/<(p|a|dsp):txBody>.*?<\/\1:txBody>/gs, withListNumbers)
    .replace(/<(p|dsp):sp[ >].*?<\/\1:sp>/gs, (shape) => withTextBox(withStyleColor(shape)));
}

/** The renderer looks for SmartArt's drawing among the links of its data, and PowerPoint links it from the slide. */
function linkDiagrams(parts: Map<string, string>) {
  for (const [name, links] of parts) {
    if (!name.startsWith("ppt/slides/_rels/")) continue;
    const tags = links.match(/<Relationship [^<>]*>/g) ?? [];
    for (const link of tags.filter((tag) => attributeOf(tag, "Type").endsWith("/diagramData"))) {
      const data = path.posix.basename(attributeOf(link, "Target"));
      const id = /<dsp:dataModelExt [^<>]*relId="([^"]*)"/.exec(parts.get(`ppt/diagrams/${data}`) ?? "")?.[1];
      const drawing = tags.find((tag) => attributeOf(tag, "Id") === id)?.replace(/ Id="[^"]*"/, ' Id="drawing"');
      const own = `ppt/diagrams/_rels/${data}.rels`;
      const before = parts.get(own) ?? "<Relationships></Relationships>";
      if (drawing)
        parts.set(
          own,
          before.replace("</Relationships>", (end) => drawing + end),
        );
    }
  }
}

/** Writes a copy of a presentation for `drawSlide`. */
export function prepareSlides(file: { path: string; outputPath: string }) {
  return withZip(file.path, "PowerPoint presentation", async (zip) => {
    const parts = new Map<string, string>();
    for (const entry of zip.entries) {
      const name = entryName(entry);
      const isNeeded = DRAWING.test(name) || /^ppt\/(tableStyles|diagrams\/(data|_rels)|slides\/_rels)/.test(name);
      if (isNeeded) parts.set(name, String(await readEntry(zip, entry)));
    }
    const tableStyles = parts.get("ppt/tableStyles.xml") ?? "";
    for (const [name, xml] of parts) if (DRAWING.test(name)) parts.set(name, spellOutDrawing(xml, tableStyles));
    linkDiagrams(parts);
    await rewriteZip(zip, parts, file.outputPath);
    return {};
  });
}
