import { diffWordsWithSpace, structuredPatch } from "diff";

export type DiffRow =
  | { kind: "gap" }
  | {
      kind: "same" | "added" | "removed";
      oldLine?: number;
      newLine?: number;
      /** The line, with the words that changed marked. */
      spans: { text: string; marked?: boolean }[];
    };
type LineRow = Exclude<DiffRow, { kind: "gap" }>;

const TIMEOUT_MS = 2000;
const MAX_WORD_EDITS = 60;
const kinds = { " ": "same", "+": "added", "-": "removed" } as const;

function markWords(before: LineRow, after: LineRow) {
  const [oldText = "", newText = ""] = [before, after].map((row) => row.spans[0]?.text);
  const changes = diffWordsWithSpace(oldText, newText, { maxEditLength: MAX_WORD_EDITS });
  if (!changes) return;
  before.spans = changes.filter((part) => !part.added).map((part) => ({ text: part.value, marked: part.removed }));
  after.spans = changes.filter((part) => !part.removed).map((part) => ({ text: part.value, marked: part.added }));
}

/** The changed lines with some around them; nothing when the texts differ too much to compare in time. */
export function diffRows(before: string, after: string): DiffRow[] | undefined {
  // A file saved on Windows, or without its last line break, has the same lines.
  const [oldText = "", newText = ""] = [before, after].map((text) =>
    text.replace(/\r\n/g, "\n").replace(/(?<=[^\n])$/, "\n"),
  );
  const patch = structuredPatch("", "", oldText, newText, "", "", { context: 3, timeout: TIMEOUT_MS });
  return patch?.hunks.flatMap(({ oldStart, newStart, lines }) => {
    let [oldLine, newLine] = [oldStart, newStart];
    let unpaired: LineRow[] = [];
    const rows = lines.map((line) => {
      const kind = kinds[line[0] as keyof typeof kinds];
      const row: LineRow = { kind, spans: [{ text: line.slice(1) }] };
      if (kind !== "added") row.oldLine = oldLine++;
      if (kind !== "removed") row.newLine = newLine++;
      if (kind === "same") unpaired = [];
      if (kind === "removed") unpaired.push(row);
      const replaced = kind === "added" && unpaired.shift();
      if (replaced) markWords(replaced, row);
      return row;
    });
    return oldStart > 1 ? [{ kind: "gap" as const }, ...rows] : rows;
  });
}
