import cmake from "highlight.js/lib/languages/cmake";
import dockerfile from "highlight.js/lib/languages/dockerfile";
import fortran from "highlight.js/lib/languages/fortran";
import julia from "highlight.js/lib/languages/julia";
import latex from "highlight.js/lib/languages/latex";
import matlab from "highlight.js/lib/languages/matlab";
import powershell from "highlight.js/lib/languages/powershell";
import { common, createLowlight } from "lowlight";

export type Token = { text: string; className?: string };

/** Some grammars take seconds over one very long line, as in minified code. */
const MAX_HIGHLIGHTED_LINE = 2000;
const MAX_HIGHLIGHTED_CHARACTERS = 200_000;

const lowlight = createLowlight({ ...common, cmake, dockerfile, fortran, julia, latex, matlab, powershell });
lowlight.register("log", () => ({
  case_insensitive: true,
  contains: [
    { scope: "deletion", match: /\b(error|fatal|critical|fail(ed|ure)?|exception|traceback|panic)\b/ },
    { scope: "number", match: /\bwarn(ing)?\b/ },
    { scope: "attr", match: /\b(info|notice)\b/ },
    { scope: "meta", match: /\b(debug|trace|\d{4}-\d\d-\d\d|T?\d\d:\d\d:\d\d([.,]\d+)?Z?)/ },
  ],
}));

type Node = ReturnType<typeof lowlight.highlight>["children"][number];

/** The text as lines of tokens. It stays plain when the language is unknown or the text too long. */
export function highlightLines(source: string, language: string | undefined): Token[][] {
  const text = source.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  const plain = text.split("\n");
  const isTooLong =
    text.length > MAX_HIGHLIGHTED_CHARACTERS || plain.some((line) => line.length > MAX_HIGHLIGHTED_LINE);
  if (!language || isTooLong) return plain.map((line) => [{ text: line }]);

  const lines: Token[][] = [[]];
  function visit(node: Node, className?: string) {
    if (node.type === "element") {
      for (const child of node.children) visit(child, [node.properties.className].flat().join(" "));
    } else if (node.type === "text") {
      for (const [index, piece] of node.value.split("\n").entries()) {
        if (index > 0) lines.push([]);
        if (piece) lines.at(-1)?.push({ text: piece, className });
      }
    }
  }
  for (const node of lowlight.highlight(language, text).children) visit(node);
  return lines;
}
