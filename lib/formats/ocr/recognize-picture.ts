import sharp from "sharp";
import { PSM, type Worker } from "tesseract.js";
import type { OcrLayer, Scan } from "../text/text-parts";
import { layOutWords, placeLine, withMissedWords, wordsOf } from "./read-blocks";

/** Tesseract's own scale, to 100. It finds doubtful letters in any photograph, so a picture must do better than a page. */
const CONFIDENCE = { pageLine: 40, pictureLine: 65, clear: 75, shortWord: 85 };

export type Recognized = { page: number; text: string; isDoubtful: boolean; layer?: OcrLayer };

async function recognizeOnce(worker: Worker, png: Buffer, isPicture: boolean, mode = PSM.AUTO) {
  // Tesseract's default mode takes a page for one column.
  await worker.setParameters({ tessedit_pageseg_mode: mode });
  const { data } = await worker.recognize(png, { rotateAuto: true }, { blocks: true });
  const least = isPicture || mode === PSM.SPARSE_TEXT ? CONFIDENCE.pictureLine : CONFIDENCE.pageLine;
  const paragraphs = (data.blocks ?? []).flatMap((block) => block.paragraphs);
  const lines = paragraphs
    .flatMap((paragraph) => paragraph.lines)
    .filter(({ text, confidence }) =>
      (confidence >= CONFIDENCE.shortWord ? /[\p{L}\p{N}]{2}/u : /[\p{L}\p{N}]{3}/u).test(text),
    );
  const count = (atLeast: number) =>
    lines.reduce((sum, line) => sum + (line.confidence >= atLeast ? line.text.length : 0), 0);
  return {
    png,
    words: count(least) > 0 ? wordsOf(data.blocks ?? [], least) : [],
    clearWords: wordsOf(data.blocks ?? [], 0, CONFIDENCE.clear),
    clear: count(CONFIDENCE.clear),
    unclear: count(0) - count(CONFIDENCE.clear),
  };
}

/** A page that reads badly may have been scanned on its side or upside down. */
export async function recognizePicture(worker: Worker, png: Buffer, { page, regions }: Scan): Promise<Recognized> {
  const isPicture = regions !== undefined;
  let best = await recognizeOnce(worker, png, isPicture);
  // A few words on a drawing or a sign make no block of text.
  if (best.words.length === 0 && !regions) best = await recognizeOnce(worker, png, isPicture, PSM.SPARSE_TEXT);
  let turn = 0;
  for (const angle of [180, 90, 270]) {
    if (regions || best.clear >= best.unclear || best.unclear < 20) break;
    const turned = await recognizeOnce(worker, await sharp(png).rotate(angle).png().toBuffer(), isPicture);
    if (turned.clear > best.clear) [best, turn] = [turned, angle];
  }
  let { words } = best;
  // In looking for blocks of text, Tesseract passes over a cell that holds a lone digit.
  if (layOutWords(words).inTables > 0.1) {
    words = withMissedWords(words, (await recognizeOnce(worker, best.png, isPicture, PSM.SINGLE_BLOCK)).clearWords);
  }
  const size = await sharp(best.png).metadata();
  const layer = { turn, lines: words.flat().flatMap((line) => placeLine(line, size)) };
  return { page, text: layOutWords(words).text, isDoubtful: best.unclear > best.clear / 10, layer };
}
