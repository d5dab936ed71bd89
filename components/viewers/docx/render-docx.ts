import { renderAsync } from "docx-preview";

const STYLE = `
  :host { all: initial; display: block; color-scheme: light; color: black; }
  .docx-wrapper { background: none !important; padding: 24px 24px 0 !important; }
  .docx-wrapper > section.docx { box-shadow: 0 1px 4px #0003 !important; margin-bottom: 24px !important; }
`;

/** Draws the document in a shadow tree, so that its styles and the page's stay apart. Gives its width in pixels. */
export async function renderDocx(file: Blob, host: HTMLElement): Promise<number> {
  const [styles, body] = [document.createElement("div"), document.createElement("div")];
  try {
    // An alternative chunk is raw HTML. Data URLs, unlike blob URLs, need no revoking.
    await renderAsync(file, body, styles, { renderAltChunks: false, useBase64URL: true, ignoreFonts: true });
  } catch (cause) {
    throw new Error("This Word document cannot be drawn. Download it to open it in a word processor.", { cause });
  }
  for (const image of body.querySelectorAll("img")) image.alt ||= "";
  for (const link of body.querySelectorAll("a")) tameLink(link, body);

  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  root.replaceChildren(styles, Object.assign(document.createElement("style"), { textContent: STYLE }), body);
  return Math.max(0, ...[...body.querySelectorAll("section")].map((page) => page.offsetWidth)) + 48;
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
