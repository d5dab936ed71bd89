import { SaxesParser } from "saxes";
import type { Match } from "./find-passage";

/** `head` is the paragraph's start tag with its properties, in the part's XML. */
export type Paragraph = { head: Match; properties: string; endsSection: boolean };

/** A stretch of the XML that a reader sees as `text`. */
export type Piece = Match & {
  kind: "text" | "sign" | "paragraph-end";
  text: string;
  paragraph: Paragraph;
  /** The run's properties, if the run lies directly in the paragraph, so that the paragraph can be parted there. */
  runProperties?: string;
  /** Word stores a text box twice. This is the copy for older programs. */
  isFallback: boolean;
};

const signs: Record<string, string> = { "w:tab": "\t", "w:br": "\n", "w:cr": "\n", "w:noBreakHyphen": "‑" };
const UNSEEN = ["w:del", "w:moveFrom"];

/** The visible text of a WordprocessingML part, in pieces that know their place in it. */
export function readPieces(xml: string): Piece[] {
  const parser = new SaxesParser({ xmlns: false });
  const pieces: Piece[] = [];
  const open: { name: string; start: number; runProperties?: string }[] = [];
  const paragraphs: Paragraph[] = [];
  const isWithin = (...names: string[]) => open.some(({ name }) => names.includes(name));
  let text = "";

  parser.on("opentag", ({ name }) => {
    const start = xml.lastIndexOf("<", parser.position - 1);
    open.push({ name, start });
    text = "";
    if (name === "w:p") paragraphs.push({ head: { start, end: parser.position }, properties: "", endsSection: false });
  });
  parser.on("text", (more) => {
    text += more;
  });
  parser.on("closetag", ({ name, isSelfClosing }) => {
    const start = open.pop()?.start ?? 0;
    const end = parser.position;
    const parent = open.at(-1);
    const paragraph = name === "w:p" ? paragraphs.pop() : paragraphs.at(-1);
    if (!paragraph || !parent) return;
    if (name === "w:pPr" && parent.name === "w:p") {
      paragraph.head.end = end;
      paragraph.properties = xml.slice(start, end);
      paragraph.endsSection = paragraph.properties.includes("<w:sectPr");
    }
    if (name === "w:rPr") parent.runProperties = xml.slice(start, end);
    const isInRun = parent.name === "w:r" && (name === "w:t" || name in signs);
    if ((name !== "w:p" && !isInRun) || isWithin(...UNSEEN)) return;

    const place = { start, end, paragraph, isFallback: isWithin("mc:Fallback") };
    if (name === "w:p") {
      pieces.push({
        ...place,
        kind: "paragraph-end",
        text: "\n",
        start: isSelfClosing ? end : xml.lastIndexOf("<", end - 1),
      });
    } else {
      const runProperties = open.at(-2)?.name === "w:p" ? (parent.runProperties ?? "") : undefined;
      pieces.push({ ...place, kind: name === "w:t" ? "text" : "sign", text: signs[name] ?? text, runProperties });
    }
  });
  parser.write(xml).close();
  return pieces;
}
