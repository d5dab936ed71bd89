import katex from "katex";
import { SaxesParser } from "saxes";

/** The layout of a formula. It holds no TeX, so that neither writer has to evaluate anything. */
export type Formula =
  | { kind: "row"; items: Formula[] }
  /** A `sign` is one letter or operator, a `name` a function such as sin; `style` is MathML's `mathvariant`. */
  | { kind: "sign" | "name" | "text"; text: string; style?: string }
  | { kind: "space"; ems: number }
  | { kind: "fraction"; above: Formula; below: Formula; hasBar: boolean }
  | { kind: "root"; base: Formula; index?: Formula }
  /** `isStacked` puts them over and under the base, not beside it. */
  | { kind: "scripts"; base: Formula; above?: Formula; below?: Formula; isStacked: boolean }
  | { kind: "accent"; base: Formula; mark: string; isBelow: boolean }
  | { kind: "fenced"; base: Formula; open: string; close: string }
  | { kind: "box" | "cancel"; base: Formula }
  /** `alternate` is right, left, right…, as in a set of aligned equations. */
  | { kind: "grid"; rows: Formula[][]; align: "left" | "center" | "alternate" };

type Element = { name: string; attributes: Record<string, string | undefined>; children: Element[]; text: string };

/** Typst allows 80 nested calls, which the lists and quotes around a formula share. */
const MAX_DEPTH = 20;
const APPLY_FUNCTION = "\u2061";
const row = (items: Formula[]): Formula => (items.length === 1 ? (items[0] as Formula) : { kind: "row", items });

function parseMathMl(xml: string) {
  const top: Element = { name: "", attributes: {}, children: [], text: "" };
  const open = [top];
  const parser = new SaxesParser({ xmlns: false });
  parser.on("opentag", ({ name, attributes }) => {
    const element = { name, attributes, children: [], text: "" };
    open.at(-1)?.children.push(element);
    open.push(element);
  });
  parser.on("text", (text) => {
    (open.at(-1) as Element).text += text;
  });
  parser.on("closetag", () => open.pop());
  parser.write(xml).close();
  return top;
}

/** KaTeX writes every bar as the relation "divides" or "parallel", which would be spaced as one. */
const plainBars = (text: string) => text.replace("∣", "|").replace("∥", "‖");

function readToken({ name, text: written, attributes }: Element): Formula {
  const text = name === "mi" ? plainBars(written) : written;
  const style = attributes.mathvariant;
  if (text === "") return row([]);
  if (name === "mtext" || name === "mn") return { kind: "text", text, style };
  return { kind: [...text].length === 1 ? "sign" : "name", text, style };
}

function readRow(elements: Element[], read: (element?: Element) => Formula): Formula {
  const fence = (element?: Element) => (element?.attributes.fence === "true" ? plainBars(element.text) : "");
  const [open, close] = [fence(elements[0]), elements.length > 1 ? fence(elements.at(-1)) : ""];
  if (open || close) {
    return { kind: "fenced", open, close, base: row(elements.slice(open ? 1 : 0, close ? -1 : undefined).map(read)) };
  }
  const lines: Formula[][] = [[]];
  for (const element of elements) {
    if (element.attributes.linebreak === "newline") lines.push([]);
    else lines.at(-1)?.push(read(element));
  }
  return lines.length > 1
    ? { kind: "grid", align: "center", rows: lines.map((line) => [row(line)]) }
    : row(lines.flat());
}

function readTable({ attributes, children }: Element, read: (element?: Element) => Formula): Formula {
  const rows = children.map((line) => line.children.map(read));
  // KaTeX lays a formula and its \tag out as a table of the full width.
  if (attributes.width)
    return row([rows[0]?.[1], { kind: "space", ems: 2 } as const, rows[0]?.[3]].flatMap((part) => part ?? []));
  const { columnalign = "" } = attributes;
  const align = columnalign.startsWith("right left") ? "alternate" : columnalign.startsWith("left") ? "left" : "center";
  const width = Math.max(1, ...rows.map((cells) => cells.length));
  return {
    kind: "grid",
    align,
    rows: rows.map((cells) => Array.from({ length: width }, (_, index) => cells[index] ?? row([]))),
  };
}

function readElement(element: Element, depth: number): Formula {
  if (depth > MAX_DEPTH) throw new RangeError("The formula is nested too deeply");
  const { name, attributes } = element;
  const children = element.children.filter((child) => child.text !== APPLY_FUNCTION && child.name !== "annotation");
  const [first, second, third] = children;
  const read = (child?: Element) =>
    child ? readElement(child, depth + (children.length > 1 || /sqrt|enclose|table/.test(name) ? 1 : 0)) : row([]);
  const isStacked = /^m(under|over)/.test(name);
  if (
    /^m(under|over)$/.test(name) &&
    second?.name === "mo" &&
    (attributes.accent || attributes.accentunder || second.attributes.stretchy)
  ) {
    return { kind: "accent", base: read(first), mark: second.text, isBelow: name === "munder" };
  }
  switch (name) {
    case "mi":
    case "mn":
    case "mo":
    case "mtext":
      return children.length > 0 ? readRow(children, read) : readToken(element);
    case "mspace":
      return { kind: "space", ems: Number.parseFloat(attributes.width ?? "") || 0 };
    case "mphantom":
      return row([]);
    case "mfrac":
      return { kind: "fraction", above: read(first), below: read(second), hasBar: attributes.linethickness !== "0px" };
    case "msqrt":
      return { kind: "root", base: readRow(children, read) };
    case "mroot":
      return { kind: "root", base: read(first), index: read(second) };
    case "msub":
    case "munder":
      return { kind: "scripts", base: read(first), below: read(second), isStacked };
    case "msup":
    case "mover":
      return { kind: "scripts", base: read(first), above: read(second), isStacked };
    case "msubsup":
    case "munderover":
      return { kind: "scripts", base: read(first), below: read(second), above: read(third), isStacked };
    case "menclose":
      return { kind: attributes.notation?.includes("strike") ? "cancel" : "box", base: readRow(children, read) };
    case "mtable":
      return readTable(element, read);
    default:
      return readRow(children, read);
  }
}

/** Reads TeX with the chat's own parser. Gives nothing for what that refuses, or what is nested too deeply. */
export function parseFormula(tex: string, isDisplay: boolean): Formula | undefined {
  try {
    const xml = katex.renderToString(tex, { output: "mathml", displayMode: isDisplay, strict: false, maxSize: 20 });
    return readElement(parseMathMl(xml), 0);
  } catch (error) {
    if (error instanceof katex.ParseError || error instanceof RangeError) return undefined;
    throw error;
  }
}
