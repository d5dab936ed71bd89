import { AlignmentType, BorderStyle, type ILevelsOptions, type IStylesOptions, LevelFormat, ShadingType } from "docx";
import { lighten } from "../colors";
import { documentLimits } from "./limits";
import { INDENT } from "./page-layout";

export const twips = (points: number) => Math.round(points * 20);
export const shade = (fill: string) => ({ type: ShadingType.CLEAR, color: "auto", fill });
export const HAIRLINE = { style: BorderStyle.SINGLE, size: 4, color: "#d1d9e0" };

const lines = (count: number) => ({ line: Math.round(count * 240), lineRule: "auto" as const });

const MUTED = "#59636e";
const CODE_FONT = "Consolas";

/** Sizes of type are in half points. */
export function docxStyles(color: string): IStylesOptions {
  const heading = (level: number, size: number, before: number) => ({
    run: { size, bold: true, color },
    paragraph: {
      keepNext: true,
      keepLines: true,
      outlineLevel: level - 1,
      spacing: { before: twips(before), after: twips(6) },
    },
  });
  const style = (id: string, name: string) => ({ id, name, basedOn: "Normal", quickFormat: true });
  const quote = (id: string, name: string, side: "left" | "right") => ({
    ...style(id, name),
    run: { color: MUTED },
    paragraph: {
      spacing: { before: twips(8) },
      border: { [side]: { style: BorderStyle.SINGLE, size: 18, color: lighten(color, 0.55), space: 10 } },
    },
  });
  return {
    default: {
      document: {
        run: { font: { ascii: "Calibri", hAnsi: "Calibri", cs: "Arial" }, size: 22, color: "#1f2328" },
        paragraph: { spacing: { after: twips(8), ...lines(1.13) } },
      },
      title: {
        run: { size: 52, bold: true, color },
        paragraph: {
          spacing: { after: twips(16), ...lines(1) },
          border: { bottom: { style: BorderStyle.SINGLE, size: 12, color, space: 8 } },
        },
      },
      heading1: heading(1, 36, 20),
      heading2: heading(2, 28, 14),
      heading3: heading(3, 24, 12),
      heading4: heading(4, 22, 12),
      heading5: heading(5, 22, 12),
      heading6: heading(6, 22, 12),
      listParagraph: { paragraph: { spacing: { after: twips(4) } } },
      hyperlink: { run: { color, underline: {} } },
      caption: {
        run: { size: 19, color: MUTED },
        paragraph: { alignment: AlignmentType.CENTER, spacing: { after: twips(14) } },
      },
    },
    paragraphStyles: [
      { id: "Normal", name: "Normal", quickFormat: true },
      quote("Quote", "Quote", "left"),
      quote("QuoteRtl", "Quote (right to left)", "right"),
      {
        ...style("Code", "Code"),
        run: { font: CODE_FONT, size: 18, noProof: true },
        paragraph: {
          shading: shade("#f5f6f8"),
          contextualSpacing: true,
          spacing: { before: twips(6), after: twips(10), ...lines(1.05) },
        },
      },
      { ...style("TableText", "Table Text"), paragraph: { spacing: { after: 0, ...lines(1) } } },
      {
        ...style("TableHeading", "Table Heading"),
        basedOn: "TableText",
        run: { bold: true, color: "#ffffff" },
        paragraph: { keepNext: true },
      },
      {
        ...style("Figure", "Figure"),
        paragraph: { alignment: AlignmentType.CENTER, spacing: { before: twips(8), after: twips(4), ...lines(1) } },
      },
      { ...style("Footer", "footer"), run: { size: 17, color: MUTED } },
      { ...style("TOCHeading", "TOC Heading"), run: { size: 36, bold: true, color } },
      ...[1, 2, 3].map((level) => ({
        ...style(`TOC${level}`, `toc ${level}`),
        run: { bold: level === 1 },
        paragraph: { indent: { left: twips(12 * (level - 1)) }, spacing: { after: twips(3) } },
      })),
    ],
    characterStyles: [{ id: "InlineCode", name: "Inline Code", run: { font: CODE_FONT, size: 19, noProof: true } }],
  };
}

/** The levels of one Word list: numbers from `start`, or else the given bullets in turn. */
export function listLevels(marker: { start: number } | { bullets: string[] }): ILevelsOptions[] {
  return Array.from({ length: documentLimits.depth }, (_, level) => ({
    level,
    ...("start" in marker
      ? { format: LevelFormat.DECIMAL, text: `%${level + 1}.`, start: marker.start }
      : { format: LevelFormat.BULLET, text: marker.bullets[level % marker.bullets.length] }),
    style: { paragraph: { indent: { left: twips(INDENT * (level + 1)), hanging: twips(INDENT - 2) } } },
  }));
}
