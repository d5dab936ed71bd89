import { figureLabel, guessMainLanguage } from "./script";
import { type Block, blocksText, type Design } from "./tree";

const MAX_DIAGRAMS = 50;
/** "Figure 2:", "Abb. 3." or "図1": the writer has numbered it. */
const OWN_NUMBER = /^(\p{L}+\.? ?\d+[.:)]|(fig(ure|ura)?|abb(ildung)?|図|图)\.? ?\d)/iu;

/** Every list of blocks, with the place in it, in reading order. */
function* placesIn(blocks: Block[]): Generator<[Block[], number, Block]> {
  for (const [index, block] of blocks.entries()) {
    yield [blocks, index, block];
    if (block.type === "quote") yield* placesIn(block.blocks);
    if (block.type === "list") for (const item of block.items) yield* placesIn(item.blocks);
  }
}

/** Turns Mermaid blocks into figures, whose pictures join `design.figures`. Gives the notes on those left as code. */
export async function drawDiagrams(blocks: Block[], design: Design): Promise<string[]> {
  const left: string[] = [];
  let count = 0;
  for (const [list, index, block] of placesIn(blocks)) {
    if (block.type !== "code" || block.language.toLowerCase() !== "mermaid") continue;
    const [front = "", caption = ""] = /^---\n(?:.*\n)*?title: *(.*)\n(?:.*\n)*?---\n/.exec(block.text) ?? [];
    const { drawDiagram } = await import("./draw-diagram");
    const picture = ++count <= MAX_DIAGRAMS && (await drawDiagram(block.text.slice(front.length), design.color));
    if (!picture) {
      left.push(String(count));
      continue;
    }
    const source = `diagram:${count}`;
    design.figures.set(source, picture);
    list[index] = { type: "figure", source, caption: caption.replace(/^"|"$/g, "") };
  }
  if (left.length === 0) return [];
  const drawn = `The first ${MAX_DIAGRAMS} flowcharts and state, sequence, class and ER diagrams are drawn, if their ids are plain ASCII.`;
  return [`Mermaid diagram ${left.join(", ")} is shown as code. ${drawn}`];
}

/** Numbers the figures that have a caption, unless the writer has numbered any. */
export function numberFigures(blocks: Block[], label?: string) {
  const figures = [...placesIn(blocks)].flatMap(([, , block]) =>
    block.type === "figure" && block.caption ? block : [],
  );
  if (figures.length === 0 || figures.some(({ caption }) => OWN_NUMBER.test(caption))) return;
  const word = label ?? figureLabel(guessMainLanguage(blocksText(blocks)));
  for (const [index, figure] of figures.entries()) figure.label = `${word} ${index + 1}: `;
}
