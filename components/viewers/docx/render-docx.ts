import { renderAsync } from "docx-preview";
import { decodeSymbols } from "@/lib/formats/office/symbol-fonts";

const STYLE = `
  :host { all: initial; display: block; color-scheme: light; color: black; }
  .docx-wrapper { background: none !important; padding: 24px 24px 0 !important; }
  .docx-wrapper > section.docx { box-shadow: 0 1px 4px #0003 !important; margin-bottom: 24px !important; }
  ins { color: #116329; }
  del { color: #a40e26; }
  .not-drawn { min-width: 12em; min-height: 2em; border: 1px dashed #8c959f; box-sizing: border-box; padding: 4px 8px; font: 12px sans-serif; color: #59636e; }
`;

/** Draws the document in a shadow tree, so that its styles and the page's stay apart. Gives its width in pixels. */
export async function renderDocx(file: Blob, host: HTMLElement): Promise<number> {
  const [styles, body] = [document.createElement("div"), document.createElement("div")];
  try {
    // An alternative chunk is raw HTML. Data URLs, unlike blob URLs, need no revoking.
    await renderAsync(file, body, styles, {
      renderAltChunks: false,
      useBase64URL: true,
      ignoreFonts: true,
      renderChanges: true,
    });
  } catch (cause) {
    throw new Error("This Word document cannot be drawn. Download it to open it in a word processor.", { cause });
  }
  for (const image of body.querySelectorAll("img")) image.alt ||= "";
  // Charts, diagrams, shapes and text boxes come out as empty boxes.
  for (const gap of body.querySelectorAll('div[style*="position: relative"]:empty')) {
    Object.assign(gap, {
      className: "not-drawn",
      textContent: 'A chart or shape is not drawn here. See "Show as text".',
    });
  }
  for (const span of body.querySelectorAll("span")) showSymbols(span);
  for (const link of body.querySelectorAll("a")) tameLink(link, body);

  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  root.replaceChildren(styles, Object.assign(document.createElement("style"), { textContent: STYLE }), body);
  return Math.max(0, ...[...body.querySelectorAll("section")].map((page) => page.offsetWidth)) + 48;
}

/** Few devices have the Symbol and Wingdings fonts, so their characters become ordinary ones. */
function showSymbols(span: HTMLElement) {
  const [font] = span.style.fontFamily.split(",");
  for (const node of span.childNodes) {
    const decoded = node instanceof Text && decodeSymbols(node.data, font);
    if (!decoded || decoded === node.textContent) continue;
    node.textContent = decoded;
    span.style.fontFamily = "serif";
  }
}

function tameLink(link: HTMLAnchorElement, body: HTMLElement) {
  const target = link.getAttribute("href") ?? "";
  if (/^(https?|mailto):/i.test(target)) {
    Object.assign(link, { target: "_blank", rel: "noreferrer" });
  } else if (/^#./.test(target)) {
    // The browser does not look for a fragment inside a shadow tree.
    link.onclick = (event) => {
      event.preventDefault();
      body.querySelector(`#${CSS.escape(target.slice(1))}`)?.scrollIntoView();
    };
  } else {
    link.removeAttribute("href");
  }
}
