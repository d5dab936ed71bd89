import { estimateEms, fitPicture, INDENT, layOutTable, MAX_FIGURE_HEIGHT } from "./page-layout";
import { guessLanguage, isRightToLeft } from "./script";
import { type Block, blockText, captionRuns, type Picture, type Run, runsText } from "./tree";

export type TypstContext = {
  /** The room for a line, in points. */
  width: number;
  fontSize: number;
  rtl: boolean;
  language?: string;
  note(number: number): object[];
  figures: Map<string, { file: string; picture: Picture }>;
};

const graphemes = new Intl.Segmenter();
const thaiWords = new Intl.Segmenter("th", { granularity: "word" });
/** Chinese and Japanese lines can already break between any two signs. */
const unbroken = /[^ \p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]{3,2000}/gu;

function breaksInWord(word: string, lineEms: number) {
  if (word.length < lineEms || estimateEms(word) <= lineEms + 0.01) return [];
  const step = Math.max(1, Math.floor(lineEms / 8));
  return [...graphemes.segment(word)].filter((_, count) => count > 0 && count % step === 0).map(({ index }) => index);
}

/** Thai has no spaces between its words, so a long stretch is parted at those first. */
function breaksIn(stretch: string, lineEms: number) {
  if (stretch.length < lineEms || !/\p{Script=Thai}/u.test(stretch)) return breaksInWord(stretch, lineEms);
  return [...thaiWords.segment(stretch)].flatMap(({ segment, index }) =>
    [0, ...breaksInWord(segment, lineEms)].map((at) => index + at),
  );
}

/** Typst lets a word that is wider than its line run off the page. The template allows a break between these pieces. */
function splitLongWords(text: string, lineEms: number) {
  const breaks = [...text.matchAll(unbroken)].flatMap((match) =>
    breaksIn(match[0], lineEms).map((at) => match.index + at),
  );
  return [0, ...breaks].map((start, index) => text.slice(start, breaks[index]));
}

/** Only what differs from the surroundings, since each change of style costs time. */
function scriptOf(text: string, context: TypstContext) {
  const rtl = isRightToLeft(text, context.rtl);
  const guess = guessLanguage(text);
  // Japanese and Korean headings are often in Chinese signs alone.
  const language = guess === "zh" && /ja|ko/.test(context.language ?? "") ? context.language : guess;
  return { rtl: rtl === context.rtl ? undefined : rtl, lang: language === context.language ? undefined : language };
}

export function toTypstLine(runs: Run[], context: TypstContext) {
  const toRun = (run: Run): object => {
    if (run.type === "text") return { ...run, text: splitLongWords(run.text, context.width / context.fontSize) };
    return run.type === "note" && run.isFirst ? { ...run, blocks: context.note(run.number) } : run;
  };
  return { ...scriptOf(runsText(runs), context), runs: runs.map(toRun) };
}

function toTypstBlock(block: Block, context: TypstContext): object {
  const direction = () => isRightToLeft(blockText(block), context.rtl);
  const indented = (rtl: boolean) => ({ ...context, rtl, width: context.width - INDENT });
  switch (block.type) {
    case "paragraph":
      return { ...block, ...toTypstLine(block.runs, context) };
    case "heading":
      return { ...block, ...toTypstLine(block.runs, { ...context, fontSize: 17 }) };
    case "quote": {
      const rtl = direction();
      return { ...block, rtl, blocks: toTypstBlocks(block.blocks, indented(rtl)) };
    }
    case "list": {
      const rtl = direction();
      const items = block.items.map((item) => ({ ...item, blocks: toTypstBlocks(item.blocks, indented(rtl)) }));
      return { ...block, rtl, items };
    }
    case "table": {
      const rtl = direction();
      const { fontSize, padding, widths } = layOutTable(block, context.width);
      const toCell = (runs: Run[], column: number) =>
        toTypstLine(runs, { ...context, rtl, fontSize, width: (widths[column] ?? 0) - 2 * padding });
      return { ...block, rtl, fontSize, padding, widths, rows: block.rows.map((row) => row.map(toCell)) };
    }
    case "figure": {
      const figure = context.figures.get(block.source);
      if (!figure) throw new Error("A figure has no picture");
      const { width } = fitPicture(figure.picture, { width: context.width, height: MAX_FIGURE_HEIGHT });
      const line = toTypstLine(captionRuns(block), context);
      return { ...block, ...line, file: figure.file, width };
    }
    case "code":
    case "formula":
    case "rule":
      return block;
  }
}

/** The tree, with what the template cannot work out for itself: direction, language, widths and where words may break. */
export const toTypstBlocks = (blocks: Block[], context: TypstContext) =>
  blocks.map((block) => toTypstBlock(block, context));
