import { ExternalHyperlink, FootnoteReferenceRun, ImageRun, type ParagraphChild, Tab, TextRun } from "docx";
import { toDocxFormula } from "./docx-formula";
import { fitPicture } from "./page-layout";
import { hasRightToLeft } from "./script";
import type { Picture, Run } from "./tree";

// Word orders a run by its flag, not by its letters, so each right-to-left stretch needs a run of its own.
const rightToLeftStretch = /([\p{scx=Arabic}\p{scx=Hebrew}][^\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}]*)/u;

function toDocxRun(run: Run, size?: number): ParagraphChild[] {
  if (run.type === "break") return [new TextRun({ break: 1 })];
  if (run.type === "tab") return [new TextRun({ children: [new Tab()] })];
  if (run.type === "formula") return [toDocxFormula(run.formula, false)];
  if (run.type === "note") {
    return [
      run.isFirst
        ? new FootnoteReferenceRun(run.number)
        : new TextRun({ text: String(run.number), style: "FootnoteReference" }),
    ];
  }
  const style = (run.code && "InlineCode") || (run.link && "Hyperlink") || undefined;
  const stretches = hasRightToLeft(run.text) ? run.text.split(rightToLeftStretch).filter(Boolean) : [run.text];
  const children = stretches.map(
    (text) =>
      new TextRun({
        text,
        style,
        size,
        bold: run.bold,
        italics: run.italic,
        strike: run.strike,
        rightToLeft: hasRightToLeft(text) || undefined,
      }),
  );
  return run.link ? [new ExternalHyperlink({ link: run.link, children })] : children;
}

export const toDocxRuns = (runs: Run[], fontSize?: number) =>
  runs.flatMap((run) => toDocxRun(run, fontSize && fontSize * 2));

export function toDocxImage(picture: Picture, box: { width: number; height: number }, description: string) {
  const { width, height } = fitPicture(picture, box);
  return new ImageRun({
    type: picture.type,
    data: picture.data,
    transformation: { width: width / 0.75, height: height / 0.75 },
    altText: { name: description || "Figure", description },
  });
}
