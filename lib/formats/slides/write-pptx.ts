import { rm, writeFile } from "node:fs/promises";
import PptxGenJS from "pptxgenjs";
import { AppError } from "@/lib/errors";
import { readEntry, rewriteZip } from "../archive/rewrite-zip";
import { entryName, withZip } from "../archive/zip-file";
import { lighten } from "../colors";
import { isRightToLeft } from "../document/script";
import { type Design, type DocumentTree, type FigureBlock, runsText, type TextRun } from "../document/tree";
import { planSlides, type Slide } from "./plan-slides";
import { CELL_MARGIN, type PlannedTable } from "./plan-table";
import { type Box, boxes, centre, dataOf, defineLayouts, hex, INK, inInches, MUTED, SLIDE } from "./slide-layout";
import { fontSizeOf, heightOf, INDENT, type Line, PARAGRAPH_GAP, plainRun, sizeToFit } from "./slide-text";

const TITLE_SIZES = [44, 40, 36, 30, 26, 22, 18, 14, 10];
const CAPTION_SIZE = 13;

const toRun = (
  { text, bold, italic, strike, code, link }: TextRun,
  more: PptxGenJS.TextPropsOptions = {},
): PptxGenJS.TextProps => ({
  text,
  options: {
    bold,
    italic,
    strike,
    ...(code && { fontFace: "Courier New" }),
    ...(link && { hyperlink: { url: link } }),
    ...more,
  },
});

function toParagraph(line: Line, size: number): PptxGenJS.TextProps[] {
  const fontSize = fontSizeOf(line, size);
  const number = typeof line.marker === "number" ? line.marker : undefined;
  // A paragraph inside an item is indented like it, under a bullet that cannot be seen.
  const bullet = number
    ? { type: "number" as const, numberStartAt: number, indent: INDENT * 1.2 }
    : { indent: INDENT, ...(!line.marker && { characterCode: "200B" }) };
  const paragraph = {
    paraSpaceAfter: line.isCode ? 0 : Math.round(size * PARAGRAPH_GAP),
    ...(line.depth !== undefined && { bullet, indentLevel: line.depth }),
    ...(isRightToLeft(runsText(line.runs)) && { rtlMode: true }),
  };
  const runs = line.runs.length > 0 ? line.runs : [plainRun(" ")];
  return runs.map((run, index) =>
    toRun(run, { fontSize, ...(index === 0 && paragraph), breakLine: index === runs.length - 1 }),
  );
}

function addTitle(slide: PptxGenJS.Slide, { title, layout }: Slide) {
  const isLarge = layout === "Title Slide" || layout === "Section Header";
  const line = { runs: [{ ...plainRun(title), bold: true }] };
  const box = isLarge ? boxes.opening : { ...boxes.title, h: boxes.title.h + 8 };
  const fontSize = sizeToFit([line], TITLE_SIZES.slice(isLarge ? 0 : 3), box);
  if (!fontSize) throw new AppError("limit_exceeded", `The heading "${title.slice(0, 60)}…" is too long for a slide.`);
  slide.addText([{ text: title, options: { fontSize } }], { placeholder: "title" });
}

function addFigure(slide: PptxGenJS.Slide, { caption, source }: FigureBlock, box: Box, design: Design) {
  const picture = design.figures.get(source);
  if (!picture) throw new Error("A figure has no picture");
  const captionHeight = caption ? heightOf([{ runs: [plainRun(caption)] }], CAPTION_SIZE, box.w) : 0;
  if (captionHeight > box.h / 2)
    throw new AppError("limit_exceeded", `The caption "${caption.slice(0, 60)}…" is too long for a slide.`);
  const placed = centre(picture, { ...box, h: box.h - captionHeight });
  slide.addImage({ data: dataOf(picture), altText: caption, ...inInches(placed) });
  if (!caption) return;
  const below = inInches({ ...box, y: placed.y + placed.h, h: captionHeight });
  slide.addText(caption, { ...below, fontSize: CAPTION_SIZE, color: hex(MUTED), align: "center", margin: 0 });
}

function addTable(
  slide: PptxGenJS.Slide,
  { rows, heights, widths, size, alignments }: PlannedTable,
  box: Box,
  design: Design,
) {
  const isNumeric = (column: number) => rows.slice(1).every((row) => /^[^\p{L}]*$/u.test(runsText(row[column] ?? [])));
  const alignOf = (column: number) =>
    alignments[column] === "start" ? (column > 0 && isNumeric(column) ? "right" : "left") : alignments[column];
  const cells = rows.map((row, index) =>
    row.map((runs, column) => ({
      text: (runs.length > 0 ? runs : [plainRun("")]).map((run) => toRun(run)),
      options: {
        align: alignOf(column) as PptxGenJS.HAlign,
        color: index === 0 ? "FFFFFF" : hex(INK),
        fill: { color: index === 0 ? "accent1" : hex(lighten(design.color, index % 2 ? 1 : 0.93)) },
      },
    })),
  );
  const h = heights.reduce((sum, height) => sum + height, 0);
  const [colW, rowH] = [widths, heights].map((lengths) => lengths.map((length) => length / 72));
  const [across, down] = [CELL_MARGIN / 72, CELL_MARGIN / 144];
  slide.addTable(cells, {
    ...inInches({ ...box, h }),
    colW,
    rowH,
    fontSize: size,
    valign: "middle",
    margin: [down, across, down, across],
  });
}

/**
 * The library has no way to set a theme's colours. It also repeats a paragraph's properties before each of its runs,
 * which the file format does not allow, and numbers titles, which other programs then do not know for titles.
 */
function mendPart(name: string, xml: string, design: Design) {
  if (name.startsWith("ppt/theme/"))
    return xml.replace(/<a:accent1>.*?<\/a:accent1>/, `<a:accent1><a:srgbClr val="${hex(design.color)}"/></a:accent1>`);
  return xml
    .replace(/<p:ph\s+idx="\d+"\s+type="title"/g, '<p:ph type="title"')
    .replace(/(?<=<\/a:r>)<a:pPr\b[^>]*?(\/>|>.*?<\/a:pPr>)/gs, "");
}

export async function writePptx(tree: DocumentTree, design: Design, outputPath: string) {
  const deck = new PptxGenJS();
  deck.defineLayout({ name: "Wide", width: SLIDE.w / 72, height: SLIDE.h / 72 });
  Object.assign(deck, { layout: "Wide", title: design.title, subject: "", author: "Vitrine", company: "" });
  deck.theme = { headFontFace: "Arial", bodyFontFace: "Arial" };
  defineLayouts(deck, design);

  const slides = planSlides(tree, design.title, ({ source }) => {
    const { width = 1, height = 1 } = design.figures.get(source) ?? {};
    return width > 2 * height;
  });
  for (const planned of slides) {
    const { layout, text, figure, table, box = boxes.body, speakerNotes } = planned;
    const slide = deck.addSlide({ masterName: layout });
    addTitle(slide, planned);
    if (text)
      slide.addText(
        text.lines.flatMap((line) => toParagraph(line, text.size)),
        { placeholder: "body" },
      );
    if (figure) addFigure(slide, figure, box, design);
    if (table) addTable(slide, table, box, design);
    if (speakerNotes) slide.addNotes(speakerNotes);
  }

  const draftPath = `${outputPath}.draft`;
  await writeFile(draftPath, (await deck.write({ outputType: "nodebuffer", compression: true })) as Buffer);
  await withZip(draftPath, "presentation", async (zip) => {
    const changed = new Map<string, string>();
    for (const entry of zip.entries) {
      const name = entryName(entry);
      if (/^ppt\/(theme|slides|slideLayouts)\/\w+\.xml$/.test(name))
        changed.set(name, mendPart(name, String(await readEntry(zip, entry)), design));
    }
    await rewriteZip(zip, changed, outputPath);
  });
  await rm(draftPath);
  const hasFormula = JSON.stringify(tree).includes('"type":"formula"');
  return { slides: slides.length, notes: hasFormula ? ["Slides show a formula as its TeX."] : [] };
}
