import { toMarkdown } from "../office/to-markdown";
import { mendArabic } from "./arabic-letters";
import { findTables } from "./find-tables";
import { inFileOrder } from "./in-file-order";
import { type Layout, mendLayout } from "./mend-layout";
import type { Survey, TextItem } from "./survey-page";
import { turnUpright } from "./text-lines";

const NO_LAYOUT = "The layout of some pages could not be worked out, so their columns may be out of order.";

const lettersIn = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, "").length;

/** The dots that lead the eye along a row would join its cells. */
function withoutLeader(item: TextItem): TextItem[] {
  const text = item.text.replace(/(?<![.…] ?)(?: ?[.…]){4,200}$| \.\.$/, "");
  const width = Math.max(item.width - (item.text.length - text.length) * 0.3 * item.height, item.width / 20);
  return text ? [{ ...item, text, width }] : [];
}

/** Whether two numbers of the page have become one. */
function hasJoinedNumbers(laidOut: string, plain: string) {
  const numbers = new Set(plain.match(/\d+/g));
  const isJoined = (digits: string) =>
    [...digits].some((_, at) => numbers.has(digits.slice(0, at)) && numbers.has(digits.slice(at)));
  return (laidOut.match(/\d{2,30}/g) ?? []).some((digits) => !numbers.has(digits) && isJoined(digits));
}

/** A page's Markdown. The parser's layout is taken unless it has lost text or joined numbers. */
export function pageText(survey: Survey, layout: Layout | undefined, notes: Set<string>): string {
  // The parser takes vertical lines from the left, and Japanese starts on the right.
  if (survey.isVertical) return survey.plainText;
  const { turns, plainText } = survey;
  const items = survey.items.flatMap((item) => withoutLeader({ ...item, ...turnUpright(item, turns) }));
  const found = findTables(items);
  const laidOut = layout ? toMarkdown(mendLayout(layout, { items, turns, found, notes })) : "";
  const plain = toMarkdown(inFileOrder(items, found));
  const isWhole = lettersIn(laidOut) >= lettersIn(plainText) * 0.9;
  if (!isWhole) notes.add(NO_LAYOUT);
  return mendArabic(isWhole && !hasJoinedNumbers(laidOut, plain) ? laidOut : plain, survey);
}
