import { toast } from "sonner";
import type { CitedPlace } from "@/lib/client/cited-place";
import { lettersOf, locatePart, tellingPartOf } from "./locate-passage";

const HIGHLIGHT = "cited";
const RETRY_MILLISECONDS = 250;
const MAX_TRIES = 80;
const TRIES_BEFORE_QUOTING = 12;
/** Of 200,000 characters each. A browser grows slow with more. */
const MAX_FETCHED_PARTS = 10;
const QUOTED_CHARACTERS = 400;

/** The Word viewer draws in a shadow tree. */
function* textsIn(node: Node): Generator<Text> {
  if (node instanceof Text) yield node;
  if (node instanceof HTMLStyleElement || (node instanceof HTMLElement && node.inert)) return;
  const parent = (node instanceof Element && node.shadowRoot) || node;
  for (const child of parent.childNodes) yield* textsIn(child);
}

/** Other pages may have the same words, so what comes before `pageStart` is passed over. */
function rangeOf(root: Element, passage: string, part: string, pageStart: Element | null) {
  const isOnPage = (node: Text) =>
    !pageStart || pageStart.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING;
  const texts = [...textsIn(root)].filter(isOnPage).map((node) => ({ node, letters: lettersOf(node.data) }));
  const all = texts.map(({ letters }) => letters).join("");
  const place = locatePart(all, { passage, part, isSource: Boolean(root.querySelector("code [data-line]")) });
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
  // pdf.js lays its text over a picture of the page, whose letters would otherwise be washed out.
  style.replaceSync(
    `::highlight(${HIGHLIGHT}) { background-color: #facc1566; } .textLayer { mix-blend-mode: multiply; }`,
  );
  tree.adoptedStyleSheets = [...tree.adoptedStyleSheets, style];
  CSS.highlights?.set(HIGHLIGHT, new Highlight(range));
  return () => {
    CSS.highlights?.delete(HIGHLIGHT);
    tree.adoptedStyleSheets = tree.adoptedStyleSheets.filter((other) => other !== style);
  };
}

/** A paragraph of a text file can be many screens long, so its element is only the first step. */
function scrollTo(range: Range, block: ScrollLogicalPosition) {
  let frame = range.startContainer.parentElement;
  frame?.scrollIntoView({ block });
  while (frame && !/auto|scroll/.test(getComputedStyle(frame).overflowY)) frame = frame.parentElement;
  if (!frame) return;
  const below = range.getBoundingClientRect().top - frame.getBoundingClientRect().top;
  if (below < 0 || below > frame.clientHeight) frame.scrollTop += below - frame.clientHeight / 3;
}

/** For a viewer that has no text to mark, such as a picture's. */
function quote(text: string) {
  const description = text.length > QUOTED_CHARACTERS ? `${text.slice(0, QUOTED_CHARACTERS)}…` : text;
  const id = toast("The passage", { description, duration: 20_000, closeButton: true });
  return () => toast.dismiss(id);
}

/** Scrolls the viewer in `root` to a place and marks it, as its pages load. Gives the function that ends that. */
export function markPlace(root: HTMLElement, { page, text = "", marks }: CitedPlace) {
  const part = tellingPartOf({ text, marks });
  let range: Range | undefined;
  let unmark: (() => void) | undefined;
  let tries = 0;
  let misses = 0;
  let fetchedParts = 0;
  let mayScroll = true;

  function attempt() {
    // pdf.js draws a page's text anew at each zoom, which empties the range.
    if (range && !range.collapsed) return;
    const pdfPage = root.querySelector(`[role=document]:not([inert]) .page[data-page-number="${page}"]`);
    const pageStart = pdfPage ?? root.querySelector(`[data-page="${page}"]`);
    if (!pdfPage && tries > MAX_TRIES) return;
    if (tries++ === MAX_TRIES) mayScroll = false;
    // A table draws only the rows in view, and finds and marks its row by itself.
    const grid = root.querySelector("[role=grid]");
    if (grid?.hasAttribute("data-has-cited")) {
      tries = Infinity;
      return void unmark?.();
    }
    const found = text && !grid && (pageStart || !page) ? rangeOf(pdfPage ?? root, text, part, pageStart) : undefined;
    const more = pageStart || fetchedParts === MAX_FETCHED_PARTS ? null : root.querySelector("[data-more]");
    if (mayScroll) pageStart?.scrollIntoView({ block: "start" });
    if (found) {
      unmark?.();
      range = found;
      unmark = highlight(found);
      // A slide's text stands under its picture, which should stay in view.
      if (mayScroll) scrollTo(found, pageStart && !pdfPage ? "nearest" : "center");
      mayScroll = false;
    } else if (mayScroll && more) {
      // A viewer that loads its text in parts fetches the next at a button, or when the end comes into view.
      if (!(more instanceof HTMLButtonElement)) return more.scrollIntoView({ block: "start" });
      if (more.disabled) return;
      fetchedParts++;
      return more.click();
    }
    const isLoaded = page ? pageStart : !root.querySelector("[role=progressbar], [role=status] svg");
    if (text && !range && isLoaded && ++misses === TRIES_BEFORE_QUOTING) unmark = quote(part);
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
