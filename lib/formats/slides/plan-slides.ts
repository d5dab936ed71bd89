import { AppError } from "@/lib/errors";
import {
  type Block,
  blocksText,
  type DocumentTree,
  type FigureBlock,
  runsText,
  type TableBlock,
} from "../document/tree";
import { type PlannedTable, planTable } from "./plan-table";
import { type Box, boxes, type LayoutName } from "./slide-layout";
import { heightOf, type Line, linesOf, paginate, plainRun, sizeToFit } from "./slide-text";

const MAX_SLIDES = 500;
const BODY_SIZES = [24, 22, 20, 18];
/** Text above a table or a wide figure may take this much of the slide. */
const MAX_LEAD_HEIGHT = 110;

/** What is on one slide. `box` is the room for its figure or table. */
export type Slide = {
  layout: LayoutName;
  title: string;
  text?: { lines: Line[]; size: number };
  figure?: FigureBlock;
  table?: PlannedTable;
  box?: Box;
  speakerNotes?: string;
};
type Content = Omit<Slide, "title">;
type Section = { title: string; blocks: Block[]; speakerNotes: string[] };

const SPEAKER_NOTES = /^(speaker )?notes:\s*/i;

/** A heading of the two top levels starts a slide. So does a rule, under the same title. */
function splitSections(blocks: Block[], title: string): Section[] {
  const sections: Section[] = [{ title, blocks: [], speakerNotes: [] }];
  for (const [index, block] of blocks.entries()) {
    const current = sections.at(-1) as Section;
    const text = block.type === "paragraph" || block.type === "quote" ? blocksText([block]) : "";
    const next = blocks[index + 1];
    if (block.type === "heading" && (block.level <= 2 || blocks[index - 1]?.type === "rule")) {
      sections.push({ title: runsText(block.runs), blocks: [], speakerNotes: [] });
    } else if (block.type === "rule") {
      if (next && next.type !== "heading") sections.push({ title: current.title, blocks: [], speakerNotes: [] });
    } else if (SPEAKER_NOTES.test(text) || (block.type === "list" && current.speakerNotes.at(-1) === "")) {
      current.speakerNotes.push((text || blocksText([block])).replace(SPEAKER_NOTES, ""));
    } else {
      current.blocks.push(block);
    }
  }
  return sections;
}

/** A figure or a table inside a list or a quote needs room of its own, after it. */
function liftExhibits(blocks: Block[], lifted: Block[]): Block[] {
  return blocks.flatMap((block): Block | [] => {
    if (block.type === "quote") return { ...block, blocks: liftExhibits(block.blocks, lifted) };
    if (block.type === "list")
      return { ...block, items: block.items.map((item) => ({ ...item, blocks: liftExhibits(item.blocks, lifted) })) };
    if (block.type !== "figure" && block.type !== "table") return block;
    lifted.push(block);
    return [];
  });
}

function planText(lines: Line[]): Content[] {
  if (lines.length === 0) return [];
  const size = sizeToFit(lines, BODY_SIZES, boxes.body);
  const pages = size ? [lines] : paginate(lines, 20, boxes.body);
  return pages.map((page) => ({ layout: "Title and Content", text: { lines: page, size: size ?? 20 } }));
}

/** A figure or a table, with the text that goes with it if there is room on its slide. */
function planExhibit(exhibit: FigureBlock | TableBlock, lines: Line[], isWide: boolean): Content[] {
  const plan = (box: Box): Content[] =>
    exhibit.type === "table"
      ? planTable(exhibit, box).map((table) => ({ layout: "Title Only", table, box }))
      : [{ layout: "Title Only", figure: exhibit, box }];
  if (lines.length === 0) return plan(boxes.body);
  const besideSize = sizeToFit(lines, [22, 20, 18, 16], boxes.left);
  const aboveSize = sizeToFit(lines, [20, 18], { w: boxes.body.w, h: MAX_LEAD_HEIGHT });
  if (exhibit.type === "figure" && besideSize && !(aboveSize && (isWide || lines.length === 1))) {
    return [{ layout: "Content with Picture", text: { lines, size: besideSize }, figure: exhibit, box: boxes.right }];
  }
  if (!aboveSize) return [...planText(lines), ...plan(boxes.body)];
  const taken = heightOf(lines, aboveSize, boxes.body.w) + 8;
  const [first, ...rest] = plan({ ...boxes.body, y: boxes.body.y + taken, h: boxes.body.h - taken });
  return [
    { ...first, layout: "Title and Content", text: { lines, size: aboveSize } },
    ...rest.map((page) => ({ ...page, box: boxes.body })),
  ];
}

function planSection({ title, blocks, speakerNotes }: Section, isWide: (figure: FigureBlock) => boolean): Slide[] {
  const groups: { lines: Line[]; exhibit?: FigureBlock | TableBlock }[] = [{ lines: [] }];
  for (const block of blocks) {
    const lifted: Block[] = [];
    for (const one of [...liftExhibits([block], lifted), ...lifted]) {
      const group = groups.at(-1) as (typeof groups)[number];
      if (one.type === "figure" || one.type === "table") {
        group.exhibit = one;
        groups.push({ lines: [] });
      } else group.lines.push(...linesOf(one));
    }
  }
  // Text after the only figure or table belongs to it as much as text before it.
  const [first, last] = groups;
  if (groups.length === 2 && first && last) first.lines.push(...last.lines.splice(0));
  const contents = groups.flatMap(({ lines, exhibit }) =>
    exhibit ? planExhibit(exhibit, lines, exhibit.type === "table" || isWide(exhibit)) : planText(lines),
  );
  const all: Content[] = contents.length > 0 ? contents : [{ layout: "Section Header" }];
  return all.map((content, index) => ({
    ...content,
    title: all.length > 1 ? `${title} (${index + 1}/${all.length})` : title,
    speakerNotes: index === 0 ? speakerNotes.join("\n").trim() : undefined,
  }));
}

/** The slides of a document. What does not fit on one goes on to the next, so that no text runs off. */
export function planSlides(tree: DocumentTree, title: string, isWide: (figure: FigureBlock) => boolean): Slide[] {
  const [opening, ...sections] = splitSections(tree.blocks, title) as [Section, ...Section[]];
  const lines = opening.blocks.flatMap((block) => linesOf(block));
  const subtitleSize =
    opening.blocks.every(({ type }) => type === "paragraph") && sizeToFit(lines, [22, 18], boxes.subtitle);
  if (!subtitleSize) sections.unshift({ ...opening, speakerNotes: [] });
  const notes = tree.notes.flatMap((blocks, index): Block[] =>
    blocks.map((block) => ({
      type: "paragraph",
      runs: [plainRun(`[${index + 1}] `), ...linesOf(block).flatMap(({ runs }) => runs)],
    })),
  );
  if (notes.length > 0) sections.push({ title: "Notes and sources", blocks: notes, speakerNotes: [] });

  const text = subtitleSize && lines.length > 0 ? { lines, size: subtitleSize } : undefined;
  const slides: Slide[] = [{ layout: "Title Slide", title, text, speakerNotes: opening.speakerNotes.join("\n") }];
  for (const section of sections) {
    slides.push(...planSection(section, isWide));
    if (slides.length > MAX_SLIDES)
      throw new AppError("limit_exceeded", `A deck can have ${MAX_SLIDES} slides. Split it.`);
  }
  return slides;
}
