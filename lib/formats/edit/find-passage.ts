import { diffArrays } from "diff";
import { AppError } from "@/lib/errors";

export type Edit = { find: string; replace: string; all?: boolean };
export type Match = { start: number; end: number };
export type Replacement = Match & { text: string };
/** A changed place with some words around it. */
export type Change = { before: string; after: string };

const CONTEXT_CHARACTERS = 60;
const MAX_SHOWN_CHARACTERS = 1200;
const MAX_MATCHES = 10_000;
export const MAX_WORD_EDITS = 2000;

/** Word turns quotes and hyphens into their typeset forms, and nobody can see which kind of space a text has. */
const plainSigns = (text: string) =>
  text
    .replace(/\s+/g, " ")
    .replace(/[‘’]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[‐‑–—]/g, "-");

function placesOf(text: string, find: string): Match[] {
  const places: Match[] = [];
  for (let start = text.indexOf(find); start >= 0 && places.length <= MAX_MATCHES; ) {
    places.push({ start, end: start + find.length });
    start = text.indexOf(find, start + find.length);
  }
  return places;
}

/** Where the passage stands exactly. Only if that is nowhere, where it stands with other spaces, quotes or dashes. */
export function findPassage(text: string, find: string): Match[] {
  const exact = placesOf(text, find);
  if (exact.length > 0) return exact;
  // Each run of spaces became one. The places come in order, so one pass puts the removed ones back.
  const runs = text.matchAll(/\s{2,}/g);
  let run = runs.next().value;
  let removed = 0;
  function inText(position: number) {
    for (; run && run.index - removed < position; run = runs.next().value) removed += run[0].length - 1;
    return position + removed;
  }
  return placesOf(plainSigns(text), plainSigns(find)).map(({ start, end }) => ({
    start: inText(start),
    end: inText(end),
  }));
}

const tokensOf = (text: string) => text.match(/\s+|[\p{L}\p{N}]+|./gsu) ?? [];

/** What takes the place of `found`. Where the edit changes nothing, the file keeps its own spaces, quotes and dashes. */
function inOwnSigns(found: string, { find, replace }: Edit) {
  if (found === find) return replace;
  const own = tokensOf(found);
  const parts = diffArrays(tokensOf(find), tokensOf(replace), { maxEditLength: MAX_WORD_EDITS });
  const kept = parts?.flatMap(({ added, removed, value }) => {
    if (added) return value;
    const passed = own.splice(0, value.length);
    return removed ? [] : passed;
  });
  return kept?.join("") ?? replace;
}

export const replacementsIn = (text: string, edit: Edit): Replacement[] =>
  findPassage(text, edit.find).map((match) => ({
    ...match,
    text: inOwnSigns(text.slice(match.start, match.end), edit),
  }));

const shorten = (text: string, max: number) =>
  (text.length > max ? `${text.slice(0, max / 2)} … ${text.slice(-max / 2)}` : text).toWellFormed();

/** The line that shares most words with the passage, from which a model can correct its quotation. */
function nearestLine(text: string, find: string) {
  const wordsOf = (line: string) => new Set(line.toLowerCase().match(/[\p{L}\p{N}]+/gu));
  const wanted = wordsOf(find);
  let best = { line: "", shared: wanted.size / 2 };
  for (const line of text.split("\n")) {
    const shared = wordsOf(line).intersection(wanted).size;
    if (shared > best.shared) best = { line, shared };
  }
  return best.line && ` The nearest is: ${JSON.stringify(shorten(best.line.trim(), 600))}`;
}

/** Throws unless the edit has one place, or has `all` and at least one. `number` counts the edits from 1. */
export function requirePlaces(count: number, { find, all }: Edit, number: number, text: string) {
  const subject = `Nothing was changed. The \`find\` of edit ${number}`;
  if (count === 0) throw new AppError("invalid_request", `${subject} is not in the file.${nearestLine(text, find)}`);
  if (count > MAX_MATCHES) throw new AppError("limit_exceeded", `${subject} is in more than ${MAX_MATCHES} places.`);
  if (count > 1 && !all) {
    throw new AppError("invalid_request", `${subject} is in ${count} places. Quote more around it, or set \`all\`.`);
  }
}

export function describeChange(text: string, { start, end, text: replacement }: Replacement): Change {
  const lead = text
    .slice(Math.max(0, start - CONTEXT_CHARACTERS), start)
    .replace(start > CONTEXT_CHARACTERS ? /^.*\n|^\S*\s/s : /^.*\n/s, "");
  const trail = text
    .slice(end, end + CONTEXT_CHARACTERS)
    .replace(end + CONTEXT_CHARACTERS < text.length ? /\r?\n.*|\s\S*$/s : /\r?\n.*/s, "");
  const inContext = (passage: string) =>
    shorten((lead + passage + trail).replaceAll("\r\n", "\n"), MAX_SHOWN_CHARACTERS);
  return { before: inContext(text.slice(start, end)), after: inContext(replacement) };
}

/** Replaces stretches that do not overlap. */
export function splice(text: string, splices: Replacement[]) {
  let [result, position] = ["", 0];
  for (const one of splices.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(position, one.start) + one.text;
    position = one.end;
  }
  return result + text.slice(position);
}
