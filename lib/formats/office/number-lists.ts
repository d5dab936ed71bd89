// The parser counts OpenDocument's lists by their style, whether or not they start again, and gives headings no number.

import type { OfficeContentNode as Node } from "officeparser";
import { attributeOf } from "./spell-out";

const MAX_LEVELS = 10;
/** Private signs that carry an item's number through the parser, at the start of its text. */
const [OPEN, CLOSE] = ["\uf2f0", "\uf2f1"];
const CARRIED = /\uf2f0([^\uf2f1]*)\uf2f1/;
const ROMAN = { m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 };

/** The tags of a style's numbered levels, from 0. */
type Levels = (string | undefined)[];
type Counts = (number | undefined)[];
type List = { levels: Levels; counts: Counts; depth: number; item?: string };

function roman(number: number): string {
  const [sign, value] = Object.entries(ROMAN).find(([, worth]) => worth <= number) ?? [];
  return value ? sign + roman(number - value) : "";
}
const letters = (number: number): string =>
  number > 0 ? letters(Math.floor((number - 1) / 26)) + String.fromCharCode(97 + ((number - 1) % 26)) : "";

function formatNumber(number: number, level = "") {
  const format = attributeOf(level, "style:num-format");
  if (!/^[ai]$/i.test(format) || number > 3999) return format && String(number);
  const repeats = attributeOf(level, "style:num-letter-sync") === "true";
  const lettered = repeats ? letters(((number - 1) % 26) + 1).repeat(Math.ceil(number / 26)) : letters(number);
  const text = /i/i.test(format) ? roman(number) : lettered;
  return /[AI]/.test(format) ? text.toUpperCase() : text;
}

/** Counts one more at `depth`, or goes to `start`, and gives the label. A bullet has none. */
function nextLabel({ levels, counts, depth }: List, start: string) {
  const firstOf = (at: number) => Number(attributeOf(levels[at] ?? "", "text:start-value") || 1);
  for (let at = 0; at < depth; at++) counts[at] ??= firstOf(at);
  counts[depth] = start ? Number(start) : (counts[depth] ?? firstOf(depth) - 1) + 1;
  counts.length = depth + 1;
  const level = levels[depth];
  if (!level) return;
  const numbers = counts.map((count = 0, at) => formatNumber(count, levels[at]));
  const pattern = attributeOf(level, "loext:num-list-format");
  if (pattern) return pattern.replace(/%(\d+)%/g, (_, at) => numbers[at - 1] ?? "");
  const shown = numbers.slice(-Number(attributeOf(level, "text:display-levels") || 1)).filter(Boolean);
  return attributeOf(level, "style:num-prefix") + shown.join(".") + attributeOf(level, "style:num-suffix");
}

function readStyles(xml: string) {
  const lists = new Map<string, Levels>();
  for (const [whole, kind, tag = ""] of xml.matchAll(
    /<text:(list|outline)-style( [^<>]*[^/])?>.*?<\/text:\1-style>/gs,
  )) {
    const levels: Levels = [];
    for (const [level] of whole.matchAll(/<text:(list-level-style-number|outline-level-style) [^<>]*>/g)) {
      levels[Math.min(MAX_LEVELS, Number(attributeOf(level, "text:level"))) - 1] = level;
    }
    lists.set(kind === "list" ? attributeOf(tag, "style:name") : "Outline", levels);
  }
  const tags = new Map((xml.match(/<style:style [^<>]*>/g) ?? []).map((tag) => [attributeOf(tag, "style:name"), tag]));
  /** A paragraph's style names a list style, or an empty one to have no number. */
  function listStyleOf(name: string, depth = 0): string | undefined {
    const tag = depth < MAX_LEVELS ? tags.get(name) : undefined;
    if (tag?.includes(" style:list-style-name=")) return attributeOf(tag, "style:list-style-name");
    return tag && listStyleOf(attributeOf(tag, "style:parent-style-name"), depth + 1);
  }
  return { lists, listStyleOf };
}

/** Writes the numbers of lists and headings into their text, for `takeListNumbers`. */
export function numberLists(content: string, styles: string): string {
  const { lists, listStyleOf } = readStyles(styles + content);
  const outline = { levels: lists.get("Outline") ?? [], counts: [] };
  const earlier = new Map<string, Counts>();
  // A note, a cell or a box inside an item has lists of its own.
  const open: (List | undefined)[] = [];

  function openList(tag: string): List {
    const [style, parent] = [attributeOf(tag, "text:style-name"), open.at(-1)];
    const levels = lists.get(style) ?? parent?.levels ?? [];
    if (parent) {
      parent.item = undefined;
      return { levels, counts: parent.counts, depth: Math.min(MAX_LEVELS, parent.depth + 1) };
    }
    const continues = attributeOf(tag, "text:continue-numbering") === "true" ? `style ${style}` : "none";
    const counts = earlier.get(`id ${attributeOf(tag, "text:continue-list") || "\0"}`) ?? earlier.get(continues) ?? [];
    earlier.set(`id ${attributeOf(tag, "xml:id")}`, counts).set(`style ${style}`, counts);
    return { levels, counts, depth: 0 };
  }

  function numberOf(tag: string, isHeading: boolean) {
    const [list, style] = [open.at(-1), listStyleOf(attributeOf(tag, "text:style-name"))];
    if (list?.item) {
      const own = list.levels.length > 0 ? list.levels : lists.get(style ?? "");
      const levels = lists.get(attributeOf(list.item, "text:style-override")) ?? own ?? [];
      const label = nextLabel({ ...list, levels }, attributeOf(list.item, "text:start-value"));
      list.item = undefined;
      return label === undefined ? "" : OPEN + label + CLOSE;
    }
    if (list || !isHeading || style === "" || attributeOf(tag, "text:is-list-header") === "true") return "";
    const depth = Math.max(0, Math.min(MAX_LEVELS, Number(attributeOf(tag, "text:outline-level")) || 1) - 1);
    const label = nextLabel({ ...outline, depth }, attributeOf(tag, "text:start-value"));
    return label ? `${label} ` : "";
  }

  const tags =
    /<(\/?)(text:(?:list|list-item|p|h|note-body|tracked-changes)|table:table-cell|draw:text-box)(?: [^<>]*)?\/?>/g;
  // A program may have saved the number beside the text.
  return content.replace(/<text:number>[^<>]*<\/text:number>/g, "").replace(tags, (tag, isEnd, name) => {
    const [list, isEmpty] = [open.at(-1), tag.endsWith("/>")];
    if (name === "text:p" || name === "text:h") {
      const number = isEnd ? "" : numberOf(tag, name === "text:h");
      return isEmpty ? tag : tag + number;
    }
    if (name === "text:list-item") {
      if (list) list.item = isEnd ? undefined : tag;
    } else if (isEnd) open.pop();
    else if (!isEmpty) open.push(name === "text:list" ? openList(tag) : undefined);
    return tag;
  });
}

/** Moves those numbers from the text to their items. */
export function takeListNumbers(nodes: Node[] = []) {
  for (const node of nodes) {
    const label = CARRIED.exec(node.text ?? "");
    if (label) node.text = node.text?.replace(new RegExp(CARRIED, "g"), "");
    if (label && node.type === "list" && node.metadata) node.metadata.marker = label[1];
    for (const inner of [node.children, node.notes, node.comments]) takeListNumbers(inner);
  }
}
