import type { MarkedPassage } from "@/lib/contract/search";
import type { Word } from "./parse-query";
import type { Found } from "./rank-by-words";
import { termsOf, tokensOf } from "./terms";

/** A passage with the places of the query's words. Those that overlap are joined. */
export function markPassage({ page, text }: Pick<Found, "page" | "text">, words: Word[]): MarkedPassage {
  const marks: MarkedPassage["marks"] = [];
  for (const { term, start, end } of termsOf(tokensOf(text))) {
    if (!words.some(({ forms }) => forms.has(term))) continue;
    const last = marks.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else marks.push({ start, end });
  }
  return { page: page ?? undefined, text, marks };
}
