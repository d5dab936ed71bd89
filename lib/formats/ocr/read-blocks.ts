import type { Block, Line, Word } from "tesseract.js";
import { toMarkdown } from "../office/to-markdown";
import { CLAUSE_NUMBER, findTablesByPosition } from "../pdf/find-tables";
import type { TextItem } from "../pdf/survey-page";
import { isOnOneLine } from "../pdf/text-lines";
import type { OcrLine } from "../text/text-parts";

/** What Tesseract makes of a table's rules. */
const RULE = /^([|[\]_]+|[—=_]{2,})$/;

/** Paragraphs of lines of words. */
type Words = TextItem[][][];

const isScrap = ({ text, confidence, bbox }: Word, { rowAttributes }: Line) =>
  RULE.test(text) ||
  (/^[a-z]$/i.test(text) && bbox.y1 - bbox.y0 < 0.25 * rowAttributes.rowHeight) ||
  (confidence < 60 && /^[iIjJl!{}~|]{1,2}$/.test(text));

function itemOf({ text, bbox }: Word, { baseline, rowAttributes }: Line): TextItem {
  const slope = (baseline.y1 - baseline.y0) / (baseline.x1 - baseline.x0 || 1);
  const height = 0.85 * rowAttributes.rowHeight;
  const y = baseline.y0 + slope * (bbox.x0 - baseline.x0) - height;
  return { text: text.replace(/^[|_]+|[|_]+$/g, ""), x: bbox.x0, y, width: bbox.x1 - bbox.x0, height };
}

/** Tesseract may take a margin's clause numbers for a column, or part lines where their spaces happen to line up. */
function rejoinLines(lines: TextItem[][]) {
  for (const left of lines) {
    const end = left.at(-1);
    if (!end) continue;
    const isNumber = left.length === 1 && CLAUSE_NUMBER.test(end.text);
    const right = lines.find(([start]) => {
      const gap = start && isOnOneLine(start, end) ? (start.x - end.x - end.width) / end.height : -1;
      return gap > 0 && gap < (isNumber ? 10 : 0.8);
    });
    if (isNumber) right?.unshift(...left.splice(0));
    else left.push(...(right?.splice(0) ?? []));
  }
}

/** In Tesseract's order. Lines below `confidence` are left out. */
export function wordsOf(blocks: Block[], confidence: number, wordConfidence = 0): Words {
  const isKept = (word: Word, line: Line) => !isScrap(word, line) && word.confidence >= wordConfidence;
  const paragraphs = blocks
    .flatMap((block) => block.paragraphs)
    .map(({ lines }) =>
      lines
        .filter((line) => line.confidence >= confidence)
        .map((line) => line.words.filter((word) => isKept(word, line)).map((word) => itemOf(word, line))),
    );
  // A line's height is a guess, and a smaller one would be taken for raised text.
  const all = paragraphs.flat(2);
  const usual = all.map(({ height }) => height).sort((a, b) => a - b)[all.length >> 1] ?? 0;
  for (const word of all.filter(({ height }) => height < 1.6 * usual)) {
    Object.assign(word, { y: word.y + word.height - usual, height: usual });
  }
  rejoinLines(paragraphs.flat());
  return paragraphs;
}

/** Adds the words of a second reading that lie where the first found none. */
export function withMissedWords(first: Words, second: Words): Words {
  const known = first.flat(2);
  const isNew = (word: TextItem) =>
    !known.some((other) => isOnOneLine(other, word) && other.x < word.x + word.width && word.x < other.x + other.width);
  const paragraphs = [...first];
  for (const line of second.flat().map((words) => words.filter(isNew))) {
    const y = line[0]?.y ?? 0;
    paragraphs.splice(paragraphs.findLastIndex((lines) => (lines.flat()[0]?.y ?? Infinity) < y) + 1, 0, [line]);
  }
  return paragraphs;
}

/** The text, with each table where it starts, and the share of its words that are in tables. */
export function layOutWords(paragraphs: Words) {
  const tables = findTablesByPosition(paragraphs.flat(2));
  const tableOf = new Map(tables.flatMap((table) => table.items.map((item) => [item, table])));
  const written = new Set<unknown>();
  const texts = paragraphs.map((lines) => {
    const own = lines.flatMap((words) => {
      const met = [...new Set(words.flatMap((word) => tableOf.get(word) ?? []))].filter((table) => !written.has(table));
      for (const table of met) written.add(table);
      const rest = words.flatMap((word) => (tableOf.has(word) ? [] : word.text)).join(" ");
      return [rest, ...met.map(({ block }) => `\n${toMarkdown([block])}\n`)].filter(Boolean);
    });
    return own
      .join("\n")
      .replace(/(?<=\p{Ll})-\n(?=\p{Ll})/gu, "")
      .trim();
  });
  return { text: texts.filter(Boolean).join("\n\n"), inTables: tableOf.size / (paragraphs.flat(2).length || 1) };
}

/** A line's stretches between wide gaps, in shares of the picture. */
export function placeLine(words: TextItem[], picture: { width: number; height: number }): OcrLine[] {
  const stretches: TextItem[] = [];
  for (const word of words) {
    const last = stretches.at(-1);
    const [x, right] = last ? [Math.min(last.x, word.x), Math.max(last.x + last.width, word.x + word.width)] : [0, 0];
    if (last && right - x - last.width - word.width < word.height) {
      Object.assign(last, { text: `${last.text} ${word.text}`, x, width: right - x });
    } else stretches.push({ ...word });
  }
  const share = (length: number, whole: number) => Math.round((length / whole) * 10_000) / 10_000;
  return stretches.map(({ text, x, y, width, height }) => ({
    text,
    x: share(x, picture.width),
    y: share(y, picture.height),
    width: share(width, picture.width),
    height: share(height, picture.height),
  }));
}
