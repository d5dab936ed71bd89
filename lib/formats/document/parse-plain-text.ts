import type { DocumentTree, Run } from "./tree";

function parseRuns(paragraph: string) {
  return paragraph.split(/([\n\t])/).flatMap((text): Run[] => {
    if (text === "\n") return [{ type: "break" }];
    if (text === "\t") return [{ type: "tab" }];
    return text ? [{ type: "text", text }] : [];
  });
}

/** Blank lines part paragraphs; other line ends and tabs are kept, and no character has a meaning. */
export function parsePlainText(body: string): DocumentTree {
  const lines = body.split("\n").map((line) => line.trimEnd());
  const paragraphs = lines
    .join("\n")
    .replace(/^\n+/, "")
    .trimEnd()
    .split(/\n{2,}/)
    .filter(Boolean);
  return { blocks: paragraphs.map((text) => ({ type: "paragraph", runs: parseRuns(text) })), notes: [] };
}
