import { OPS, type PDFPageProxy, Util } from "pdfjs-dist/legacy/build/pdf.mjs";
import type { Region } from "../text/text-parts";
import { arabicGlyphsOf } from "./arabic-letters";
import { restoreHyphens, type Shown } from "./soft-hyphens";

const INVISIBLE_TEXT_MODE = 3;
/** In points. Anything smaller is an icon or a rule. */
const MIN_PICTURE = { width: 60, height: 12 };
/** A picture with more text than this over it, for a whole page's area, is a background or has been read before. */
const BACKGROUND_CHARACTERS = 300;

/** In points from the top left corner of the page as it is shown. */
export type Box = Region;
/** `isMended` says that the parser, which reads the page for itself, has this text wrong. */
export type TextItem = Box & { text: string; isMended?: true };

type Annotation = {
  subtype: string;
  fieldName?: string;
  fieldValue?: string | string[];
  contentsObj?: { str: string };
};

/** What people typed into a form, and their comments, are not part of a page's own text. */
function describeAnnotation({ subtype, fieldName, fieldValue, contentsObj }: Annotation): string[] {
  if (subtype === "Widget") return fieldValue?.length ? [`[Field ${fieldName}: ${fieldValue}]`] : [];
  const isComment = subtype !== "Link" && subtype !== "Popup" && contentsObj?.str;
  return isComment ? [`[Comment: ${contentsObj.str}]`] : [];
}

/** Around the unit square, after a transform. */
function boxOf([a = 0, b = 0, c = 0, d = 0, e = 0, f = 0]: number[]): Box {
  const [x, y] = [e + Math.min(0, a) + Math.min(0, c), f + Math.min(0, b) + Math.min(0, d)];
  return { x, y, width: Math.abs(a) + Math.abs(c), height: Math.abs(b) + Math.abs(d) };
}

export const holdsMiddleOf = (outer: Box, { x, y, width, height }: Box) =>
  Math.abs(x + width / 2 - outer.x - outer.width / 2) <= outer.width / 2 &&
  Math.abs(y + height / 2 - outer.y - outer.height / 2) <= outer.height / 2;

async function findDrawn(page: PDFPageProxy, start: number[]) {
  const { fnArray, argsArray } = await page.getOperatorList();
  const saved: number[][] = [];
  const pictures: Box[] = [];
  const shown: Shown[] = [];
  let matrix = start;
  let hasInvisibleText = false;
  for (const [at, operator] of fnArray.entries()) {
    const args = argsArray[at];
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) saved.push(matrix);
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) matrix = saved.pop() ?? start;
    if (operator === OPS.transform) matrix = Util.transform(matrix, args);
    if (operator === OPS.paintFormXObjectBegin && args[0]) matrix = Util.transform(matrix, args[0]);
    if (operator === OPS.setTextRenderingMode && args[0] === INVISIBLE_TEXT_MODE) hasInvisibleText = true;
    if (operator === OPS.showText) shown.push(args[0]);
    if ([OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject].includes(operator)) {
      pictures.push(boxOf(matrix));
    }
  }
  return { pictures, shown, hasInvisibleText, isBlank: pictures.length === 0 && !fnArray.includes(OPS.constructPath) };
}

/** What is on a page, in the order of the file and without any guess at its layout. */
export async function surveyPage(page: PDFPageProxy) {
  const { transform, width, height } = page.getViewport({ scale: 1 });
  const { items: marked, styles } = await page.getTextContent();
  const pieces = marked.filter((item) => "str" in item);
  const lengthByTurn = [0, 0, 0, 0];
  const items: TextItem[] = [];
  for (const piece of pieces.filter(({ str }) => str.trim())) {
    const [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0] = Util.transform(transform, piece.transform);
    const along = piece.width / (Math.hypot(a, b) || 1);
    const turn = (Math.round(Math.atan2(b, a) / (Math.PI / 2)) + 4) % 4;
    lengthByTurn[turn] = (lengthByTurn[turn] ?? 0) + piece.str.length;
    items.push({ text: piece.str, ...boxOf([a * along, b * along, c * 0.8, d * 0.8, e, f]) });
  }
  const { pictures, shown, hasInvisibleText, isBlank } = await findDrawn(page, transform);
  restoreHyphens(items, shown);
  const annotations: Annotation[] = await page.getAnnotations();
  page.cleanup();

  const mayHoldText = (picture: Box) => {
    if (picture.width < MIN_PICTURE.width || picture.height < MIN_PICTURE.height) return false;
    const covering = items.reduce((sum, item) => sum + (holdsMiddleOf(picture, item) ? item.text.length : 0), 0);
    return covering <= (BACKGROUND_CHARACTERS * picture.width * picture.height) / (width * height);
  };
  const share = (length: number, whole: number) => Math.round((length / whole) * 1000) / 1000;
  const hasOcrLayer = hasInvisibleText && pictures.length > 0 && items.length > 0;
  return {
    items,
    /** The Arabic letters as they are drawn. */
    glyphs: shown.flatMap(arabicGlyphsOf),
    plainText: pieces
      .map(({ str, hasEOL }) => str + (hasEOL ? "\n" : ""))
      .join("")
      .trim(),
    annotations: [...new Set(annotations.flatMap(describeAnnotation))],
    /** How many quarter turns clockwise most of the text is from upright. */
    turns: lengthByTurn.indexOf(Math.max(...lengthByTurn)),
    isVertical: pieces.filter(({ fontName }) => styles[fontName]?.vertical).length * 2 > pieces.length,
    isBlank,
    hasOcrLayer,
    regions: (hasOcrLayer ? [] : pictures.slice(0, 200)).filter(mayHoldText).map((box) => ({
      x: share(box.x, width),
      y: share(box.y, height),
      width: share(box.width, width),
      height: share(box.height, height),
    })),
  };
}

export type Survey = Awaited<ReturnType<typeof surveyPage>>;
