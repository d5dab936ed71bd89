import { toast } from "sonner";
import type { CitedPlace } from "@/lib/client/cited-place";
import { lettersOf, locatePassage } from "./locate-passage";

const HIGHLIGHT = "cited";
const RETRY_MILLISECONDS = 250;
const MAX_TRIES = 80;
const TRIES_BEFORE_QUOTING = 12;
const QUOTED_CHARACTERS = 400;

/** The Word viewer draws in a shadow tree. */
function* textsIn(node: Node): Generator<Text> {
  if (node instanceof Text) yield node;
  if (node instanceof HTMLStyleElement || (node instanceof HTMLElement && node.inert)) return;
  const parent = (node instanceof Element && node.shadowRoot) || node;
  for (const child of parent.childNodes) yield* textsIn(child);
}

function rangeOf(root: Element, passage: string) {
  const texts = [...textsIn(root)].map((node) => ({ node, letters: lettersOf(node.data) }));
  const place = locatePassage(texts.map(({ letters }) => letters).join(""), lettersOf(passage));
  if (!place) return undefined;
  const range = new Range();
  const [first, last] = [place[0], place[1] - 1];
  let count = 0;
  for (const { node, letters } of texts) {
    const holdsAnEnd = [first, last].some((end) => end >= count && end < count + letters.length);
    let [seen, offset] = [count, 0];
    for (const character of holdsAnEnd ? node.data : "") {
      if (seen <= first && first < count + letters.length) range.setStart(node, offset);
      offset += character.length;
      if (seen <= last && last < count + letters.length) range.setEnd(node, offset);
      seen += lettersOf(character).length;
    }
    count += letters.length;
  }
  return range;
}

/** A highlight changes no element, so it works in any viewer that has the text. Its style is needed in each tree. */
function highlight(range: Range) {
  const tree = range.startContainer.getRootNode() as Document | ShadowRoot;
  const style = new CSSStyleSheet();
  style.replaceSync(`::highlight(${HIGHLIGHT}) { background-color: #facc1566; }`);
  tree.adoptedStyleSheets = [...tree.adoptedStyleSheets, style];
  CSS.highlights?.set(HIGHLIGHT, new Highlight(range));
  return () => {
    CSS.highlights?.delete(HIGHLIGHT);
    tree.adoptedStyleSheets = tree.adoptedStyleSheets.filter((other) => other !== style);
  };
}

/** Slides and scans are pictures, and a table draws only the rows in view, so their passage is quoted beside them. */
function quote(text: string) {
  const description = text.length > QUOTED_CHARACTERS ? `${text.slice(0, QUOTED_CHARACTERS)}…` : text;
  const id = toast("The passage", { description, duration: 20_000, closeButton: true });
  return () => toast.dismiss(id);
}

/** Scrolls the viewer in `root` to a place and marks it, as its pages load. Gives the function that ends that. */
export function markPlace(root: HTMLElement, { page, text }: CitedPlace) {
  let range: Range | undefined;
  let unmark: (() => void) | undefined;
  let tries = 0;
  let misses = 0;
  let mayScroll = true;

  function attempt() {
    // pdf.js draws a page's text anew at each zoom, which empties the range.
    if (range && !range.collapsed) return;
    const pdfPage = root.querySelector(`.page[data-page-number="${page}"]`);
    const pageStart = pdfPage ?? root.querySelector(`[data-page="${page}"]`);
    if (!pdfPage && tries > MAX_TRIES) return;
    if (tries++ === MAX_TRIES) mayScroll = false;
    const found = text && (pageStart || !page) ? rangeOf(pdfPage ?? root, text) : undefined;
    if (found) {
      unmark?.();
      range = found;
      unmark = highlight(found);
      if (mayScroll) found.startContainer.parentElement?.scrollIntoView({ block: "center" });
      mayScroll = false;
    } else if (mayScroll) {
      // A viewer that loads its text in parts fetches the next when the end comes into view.
      (pageStart ?? root.querySelector("[data-more]"))?.scrollIntoView({ block: "start" });
    }
    const isLoaded = page ? pageStart : !root.querySelector("[role=progressbar]");
    if (text && !range && isLoaded && ++misses === TRIES_BEFORE_QUOTING) unmark = quote(text);
  }

  const stop = new AbortController();
  const leaveScrolling = () => (mayScroll = false);
  for (const name of ["wheel", "pointerdown", "keydown"]) {
    root.addEventListener(name, leaveScrolling, { signal: stop.signal, passive: true });
  }
  const timer = setInterval(attempt, RETRY_MILLISECONDS);
  return () => {
    clearInterval(timer);
    stop.abort();
    unmark?.();
  };
}
