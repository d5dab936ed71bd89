import MarkdownIt, { type Token } from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
// @ts-expect-error The plugin's published types are for an older markdown-it.
import footnotes from "markdown-it-footnote";
import { normalizeMath } from "@/lib/contract/normalize-math";
import { markdownMath } from "./markdown-math";

export type MarkdownNode = { type: string; token: Token; children: MarkdownNode[] };

function createParser() {
  // In `x^[2]` the brackets are part of the text.
  const parser = new MarkdownIt({ html: false, linkify: true })
    .use(footnotes)
    .use(cjkFriendly)
    .disable("footnote_inline");
  // As on GitHub. The parser's own `fuzzyLink` would also link file names, such as `notes.md` and `run.py`.
  parser.linkify.add("www.", {
    validate(text, start, linkify) {
      const rest = text.slice(start);
      if (/[./-]/.test(text[start - "www.".length - 1] ?? "") || !/^[^\s/.]+\.[^\s/.]/.test(rest)) return 0;
      return Math.max(0, linkify.testSchemaAt(`//${rest}`, "https:", 0) - "//".length);
    },
    normalize(match) {
      match.url = `https://${match.url}`;
    },
  });
  return parser;
}
const markdown = createParser();
const markdownWithMath = createParser().use(markdownMath);

/** markdown-it gives a flat list in which `x_open` and `x_close` enclose an element's content. */
function nest(tokens: Token[]) {
  const top: MarkdownNode[] = [];
  const open = [top];
  for (const token of tokens) {
    if (token.nesting === -1) {
      open.pop();
      continue;
    }
    const node = { type: token.type.replace(/_open$/, ""), token, children: nest(token.children ?? []) };
    open.at(-1)?.push(node);
    if (token.nesting === 1) open.push(node.children);
  }
  return top;
}

export const readMarkdown = (text: string, { math = false } = {}): MarkdownNode[] =>
  nest(math ? markdownWithMath.parse(normalizeMath(text), {}) : markdown.parse(text, {}));

export const attribute = (node: MarkdownNode, name: string) => String(node.token.attrGet(name) ?? "");

export function nodeText(node: MarkdownNode): string {
  if (node.type.endsWith("break")) return " ";
  return node.children.length > 0 ? node.children.map(nodeText).join("") : node.token.content;
}

/** Removes `[ ] ` or `[x] ` from the start of a list item, and says whether it was ticked. */
export function takeTaskMark(item: MarkdownNode): boolean | undefined {
  const [paragraph] = item.children;
  const first = paragraph?.type === "paragraph" ? paragraph.children[0]?.children[0] : undefined;
  if (first?.type !== "text" || !/^\[[ x]\] /i.test(first.token.content)) return undefined;
  const isTicked = first.token.content[1] !== " ";
  first.token.content = first.token.content.slice(4);
  return isTicked;
}

/** The distinct addresses of the images in a Markdown text, so that the caller can say which it may show. */
export function listImageSources({ body }: { body: string }) {
  const collect = (node: MarkdownNode): string[] =>
    node.type === "image" ? [attribute(node, "src")] : node.children.flatMap(collect);
  return [...new Set(readMarkdown(body).flatMap(collect))];
}
