import mermaid, { MermaidError } from "mermaid";

export const MAX_DIAGRAM_CHARACTERS = 100_000;

export type Diagram = { svg: SVGSVGElement; width: number; height: number };

const themes = { light: "default", dark: "dark" } as const;
let nextId = 0;

/** Mermaid draws to a string and never touches the page, so a failure leaves nothing behind. */
export async function renderDiagram(source: string, theme: keyof typeof themes): Promise<Diagram> {
  const rendered = await mermaid
    .render(`diagram-${nextId++}`, source, {
      config: {
        securityLevel: "strict",
        theme: themes[theme],
        limits: { maxSourceLength: MAX_DIAGRAM_CHARACTERS },
        // Plain colours, which Word and Inkscape understand too.
        output: { cssVariables: false },
      },
    })
    .catch((cause) => {
      throw cause instanceof MermaidError ? new Error(explain(cause), { cause }) : cause;
    });

  const svg = new DOMParser().parseFromString(rendered.svg, "image/svg+xml").querySelector("svg");
  if (!svg) throw new Error("It holds a character that a picture cannot.");
  const { width, height, diagramType } = rendered;
  svg.setAttribute("width", String(width));
  svg.setAttribute("height", String(height));
  svg.style.removeProperty("max-width");
  svg.setAttribute("role", "graphics-document");
  if (!svg.hasAttribute("aria-labelledby")) svg.setAttribute("aria-label", `Diagram: ${diagramType}`);

  // Loading a remote picture would tell its host what the conversation holds.
  for (const image of svg.querySelectorAll('image:not([href^="data:"])')) image.remove();
  for (const link of svg.querySelectorAll("a")) {
    link.setAttribute("target", "_blank");
    link.setAttribute("rel", "noopener noreferrer nofollow");
  }
  return { svg, width, height };
}

function explain({ code, line, shortMessage }: MermaidError): string {
  if (code === "UNSUPPORTED_DIAGRAM") return 'Its first line must name a kind of diagram, such as "flowchart LR".';
  return code === "LIMIT" ? shortMessage : `Line ${line}: ${shortMessage}`;
}
