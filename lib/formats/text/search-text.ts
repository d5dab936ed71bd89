import type { TextRequest } from "./read-text";
import { textChunks } from "./text-chunks";

/** `offset` is where `text` starts, so reading from it gives what follows. */
type Match = { line: number; offset: number; text: string };

export type TextMatches = { matches: Match[]; nextOffset: number | null };

type Request = TextRequest & { search: string; contextCharacters?: number };

/** The lines from `offset` on that hold `search`, in any letter case. A long line is cut to the parts around it. */
export async function searchText(request: Request): Promise<TextMatches> {
  const { search, offset = 0, maxCharacters, contextCharacters = 200, ...file } = request;
  const pattern = new RegExp(RegExp.escape(search), "giu");
  const matches: Match[] = [];
  let characters = 0;
  let searchedTo = offset;
  for await (const { line, start, text } of linesOf(textChunks(file), search.length)) {
    for (const { index } of text.matchAll(pattern)) {
      if (start + index < searchedTo) continue;
      if (characters >= maxCharacters) return { matches, nextOffset: start + index };
      const from = Math.max(0, index - contextCharacters);
      const excerpt = text.slice(from, index + search.length + contextCharacters);
      const match = { line, offset: start + from, text: excerpt.trimEnd().toWellFormed() };
      matches.push(match);
      characters += JSON.stringify(match).length;
      searchedTo = match.offset + excerpt.length - search.length + 1;
    }
  }
  return { matches, nextOffset: null };
}

/** A line that outgrows a chunk comes in pieces that overlap, so that a file of one line is never held whole. */
async function* linesOf(chunks: AsyncIterable<string>, overlap: number) {
  let line = 1;
  let start = 0;
  let rest = "";
  for await (const chunk of chunks) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop() ?? "";
    for (const text of lines) {
      yield { line: line++, start, text };
      start += text.length + 1;
    }
    if (lines.length === 0 && rest.length > overlap) {
      yield { line, start, text: rest };
      start += rest.length - overlap;
      rest = rest.slice(-overlap);
    }
  }
  yield { line, start, text: rest };
}
