import { diffWordsWithSpace } from "diff";
import { AppError } from "@/lib/errors";
import type { Paragraph, Piece } from "./docx-pieces";
import { MAX_WORD_EDITS, type Match, type Replacement, splice } from "./find-passage";

const OPEN_TEXT = '<w:t xml:space="preserve">';
/** A line break of the replacement, told apart from one that the piece already stood for. */
const NEW_PARAGRAPH = "\u2029";

const escapeXml = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/**
 * What each character of the text becomes. Only the words that differ are touched, so the others keep their formatting.
 * New words take the formatting of those that they replace, or else of the word before them.
 */
function rewriteCharacters(text: string, matches: Replacement[]) {
  const rewritten = new Map<number, { before: string; isKept: boolean; after: string }>();
  function at(position: number) {
    const change = rewritten.get(position) ?? { before: "", isKept: true, after: "" };
    rewritten.set(position, change);
    return change;
  }
  for (const { start, end, text: replacement } of matches) {
    const old = text.slice(start, end);
    const whole = [
      { removed: true, added: false, value: old },
      { removed: false, added: true, value: replacement },
    ];
    let position = start;
    let replacedAt: number | undefined;
    for (const { added, removed, value } of diffWordsWithSpace(old, replacement, { maxEditLength: MAX_WORD_EDITS }) ??
      whole) {
      if (added) {
        const words = value.replaceAll("\n", NEW_PARAGRAPH);
        if (replacedAt !== undefined) at(replacedAt).before += words;
        else if (position === start || text[position - 1] === "\n") at(position).before += words;
        else at(position - 1).after += words;
        continue;
      }
      replacedAt = removed ? position : undefined;
      for (let offset = 0; removed && offset < value.length; offset++) at(position + offset).isKept = false;
      position += value.length;
    }
  }
  return rewritten;
}

/** Text as the content of a run. */
function runContent(text: string, { paragraph, runProperties }: Piece) {
  const canPart = runProperties !== undefined && !paragraph.endsSection;
  const parting = canPart ? `</w:r></w:p><w:p>${paragraph.properties}<w:r>${runProperties}` : "<w:br/>";
  const content = escapeXml(text)
    .replaceAll("\t", `</w:t><w:tab/>${OPEN_TEXT}`)
    .replaceAll(NEW_PARAGRAPH, `</w:t>${parting}${OPEN_TEXT}`);
  return `${OPEN_TEXT}${content}</w:t>`.replaceAll(`${OPEN_TEXT}</w:t>`, "");
}

/** The next paragraph, if it directly follows this end and the two can become one. */
function paragraphAfter(xml: string, end: Piece, next: Paragraph | undefined) {
  const isWhole = (paragraph: Paragraph) =>
    !/^<w:p\b[^>]*\/>$/.test(xml.slice(paragraph.head.start, paragraph.head.end));
  if (!next || end.paragraph.endsSection || next.head.start < end.end || !isWhole(end.paragraph) || !isWhole(next))
    return undefined;
  return /^(\s|<w:bookmark(Start|End)\b[^>]*>)*$/.test(xml.slice(end.end, next.head.start)) ? next : undefined;
}

/** The part's XML with these replacements, which count in the joined text of `pieces`. */
export function replaceInPieces(xml: string, pieces: Piece[], matches: Replacement[]): string {
  const text = pieces.map((piece) => piece.text).join("");
  const rewritten = rewriteCharacters(text, matches);
  const splices: Replacement[] = [];
  const source = ({ start, end }: Match) => xml.slice(start, end);
  // The head of the paragraph that is being written, and whether any of its text is left.
  let joined: { head: Replacement; hasText: boolean } | undefined;
  let hasText = false;
  let position = 0;

  for (const [index, piece] of pieces.entries()) {
    const changes = Array.from(piece.text.split(""), (_, offset) => rewritten.get(position + offset));
    position += piece.text.length;
    const { before = "", isKept = true, after = "" } = changes[0] ?? {};
    if (piece.kind === "text") {
      const newText = changes
        .map((change, offset) =>
          change ? change.before + (change.isKept ? piece.text[offset] : "") + change.after : piece.text[offset],
        )
        .join("");
      hasText ||= newText !== "";
      if (newText !== piece.text) splices.push({ ...piece, text: runContent(newText, piece) });
    } else if (piece.kind === "sign") {
      hasText ||= isKept || before + after !== "";
      if (changes[0])
        splices.push({
          ...piece,
          text: runContent(before, piece) + (isKept ? source(piece) : "") + runContent(after, piece),
        });
    } else {
      const added = before && `<w:r>${runContent(before, { ...piece, runProperties: "" })}</w:r>`;
      hasText ||= added !== "" || joined?.hasText === true;
      const next = isKept ? undefined : paragraphAfter(xml, piece, pieces[index + 1]?.paragraph);
      if (!isKept && !next && hasText) {
        throw new AppError(
          "invalid_request",
          "Nothing was changed. The passage runs across table cells or sections. Edit each part by itself.",
        );
      }
      if (next) {
        const head = joined?.head ?? { ...piece.paragraph.head, text: source(piece.paragraph.head) };
        if (!joined) splices.push(head);
        // A paragraph of which nothing is left must not lend its style to the one after it.
        if (!hasText) head.text = source(next.head);
        splices.push({ ...piece, text: added }, { ...next.head, text: "" });
        joined = { head, hasText };
      } else {
        if (added && piece.start < piece.end) splices.push({ ...piece, text: added + source(piece) });
        else if (added) splices.push({ start: piece.end - 2, end: piece.end, text: `>${added}</w:p>` });
        joined = undefined;
      }
      hasText = false;
    }
  }
  return splice(xml, splices);
}
