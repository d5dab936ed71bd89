import { type TextRequest, textOf } from "./read-text";

const CONTEXT_CHARACTERS = 200;

/** `offset` is where `text` starts, so reading from it gives what follows. */
type Match = { line: number; offset: number; text: string };

/** The lines from `offset` on that hold `search`, in any letter case. A long line is cut to the part around it. */
export async function searchText({ search, offset = 0, maxCharacters, ...file }: TextRequest & { search: string }) {
  const pattern = new RegExp(RegExp.escape(search), "iu");
  const matches: Match[] = [];
  let characters = 0;
  for await (const { line, start, text } of linesOf(await textOf(file, Infinity), search.length)) {
    const found = start + text.length > offset ? text.search(pattern) : -1;
    if (found < 0 || matches.at(-1)?.line === line) continue;
    if (characters >= maxCharacters) return { matches, nextOffset: start };
    const from = Math.max(0, found - CONTEXT_CHARACTERS);
    const excerpt = text.slice(from, found + search.length + CONTEXT_CHARACTERS).trimEnd();
    const match = { line, offset: start + from, text: excerpt.toWellFormed() };
    matches.push(match);
    characters += JSON.stringify(match).length;
  }
  return { matches, nextOffset: null };
}

/** A line that outgrows a chunk comes in pieces that overlap, so that a file of one line is never held whole. */
async function* linesOf(chunks: AsyncIterable<string> | string[], overlap: number) {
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
