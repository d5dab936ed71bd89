import { renderMermaidSVG } from "beautiful-mermaid";
import { lighten } from "../colors";
import { readPicture } from "./read-picture";
import type { Picture } from "./tree";

const MAX_LINES = 300;
const INK = "#1f2328";

/** Lines that only style a diagram. */
const UNDRAWN_LINE =
  /^\s*(%%|classDef |class \S+ \w+;?$|style |linkStyle |click |direction |acc(Title|Descr)|(de)?activate |autonumber)/;
const KEYWORDS =
  /^(subgraph|end|participant|actor|as|note|over|left|right|of|loop|alt|else|opt|par|and|state|class|br|[xo])$/i;

/**
 * The renderer skips what it cannot parse, such as the rest of a name after an umlaut. A diagram that lacks a word of
 * its source would be a wrong one.
 */
function showsEveryWord(lines: string[], svg: string) {
  const wordsOf = (text: string) => text.match(/[\p{L}\p{N}]+/gu) ?? [];
  const drawn = new Set(wordsOf(svg));
  const written = lines
    .filter((line) => !UNDRAWN_LINE.test(line))
    .flatMap((line) => wordsOf(line.replace(/:::\w+/g, "")));
  return written.every((word) => drawn.has(word) || KEYWORDS.test(word));
}

/** The SVG takes its colours from CSS variables, which our image library does not know. */
function withPlainColors(svg: string, accent: string) {
  const colors: Record<string, string> = {
    bg: "#ffffff",
    "_group-fill": "#ffffff",
    _line: "#57606a",
    _arrow: "#57606a",
    "_node-fill": lighten(accent, 0.92),
    "_node-stroke": accent,
    "_group-hdr": lighten(accent, 0.85),
    "_inner-stroke": "#d0d7de",
    "_key-badge": lighten(accent, 0.8),
  };
  return svg
    .replace(/<style>.*?<\/style>/gs, '<style>text { font-family: "Noto Sans", sans-serif; }</style>')
    .replace(/var\(--([\w-]+)\)/g, (_, name) => colors[name] ?? INK);
}

/** Draws a flowchart, or a state, sequence, class or ER diagram. Gives nothing for what only a browser can draw. */
export async function drawDiagram(source: string, accent: string): Promise<Picture | undefined> {
  const [header = "", ...lines] = source
    .trim()
    .replace(/;[ \t]*(?=\w+[ \t]*(--|==|-\.))/g, "\n")
    .replace(/;[ \t]*$/gm, "")
    .split("\n");
  if (
    !/^(graph|flowchart|stateDiagram|sequenceDiagram|classDiagram|erDiagram)/.test(header) ||
    lines.length > MAX_LINES
  )
    return undefined;
  try {
    // Without a space before it, the renderer takes an arrow's dashes for part of the name.
    const spaced = /^(graph|flowchart)/.test(header)
      ? lines.map((line) => line.replace(/(?<=\w)(?=-->|---|-\.-|==>)/g, " "))
      : lines;
    const svg = renderMermaidSVG([header, ...spaced].join("\n"), { padding: 8 });
    if (!showsEveryWord(lines, svg)) return undefined;
    return await readPicture({ bytes: Buffer.from(withPlainColors(svg, accent)), fileName: "diagram.svg" });
  } catch {
    return undefined;
  }
}
