import type { PDFDocumentProxy, PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import type { OcrLayer } from "@/lib/formats/text/text-parts";

const FONT = "ocr";
/** A line's box is as tall as its capitals, which are this much of the font's size. */
const CAPITAL_HEIGHT = 0.8;

/** OCR's lines in the form of a page's own text. */
function textContentOf(page: PDFPageProxy, { turn, lines }: OcrLayer) {
  const viewport = page.getViewport({ scale: 1, rotation: page.rotate + turn });
  const toPage = (x: number, y: number) => viewport.convertToPdfPoint(x, y) as [number, number];
  const items = lines.map(({ text, ...box }) => {
    const [x, baseline] = [box.x * viewport.width, (box.y + box.height) * viewport.height];
    const size = (box.height * viewport.height) / CAPITAL_HEIGHT;
    const [[e, f], [alongX, alongY]] = [toPage(x, baseline), toPage(x + size, baseline)];
    const transform = [alongX - e, alongY - f, f - alongY, alongX - e, e, f];
    const width = box.width * viewport.width;
    return { str: text, dir: "ltr", transform, width, height: size, fontName: FONT, hasEOL: true };
  });
  return { items, styles: { [FONT]: { fontFamily: "sans-serif", ascent: CAPITAL_HEIGHT, descent: -0.2 } }, lang: null };
}

/** Whatever is put in the map, by page number, is then searched, marked and selected as that page's own text is. */
export function addOcrLayers(document: PDFDocumentProxy) {
  const layers = new Map<number, OcrLayer>();
  const getPage = document.getPage.bind(document);
  document.getPage = async (number) => {
    const page = await getPage(number);
    const { streamTextContent }: PDFPageProxy = Object.getPrototypeOf(page);
    page.streamTextContent = (options) => {
      const [own, layer] = [streamTextContent.call(page, options), layers.get(number)];
      if (!layer) return own;
      return own.pipeThrough(new TransformStream({ flush: (rest) => rest.enqueue(textContentOf(page, layer)) }));
    };
    return page;
  };
  return layers;
}
