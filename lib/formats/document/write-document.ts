import { writeFile } from "node:fs/promises";
import { accentColor } from "../colors";
import { drawDiagrams, numberFigures } from "./finish-figures";
import { parseMarkdown } from "./parse-markdown";
import { parsePlainText } from "./parse-plain-text";
import { type PictureFile, readPicture } from "./read-picture";
import type { Design } from "./tree";

export type DocumentRequest = {
  title: string;
  body: string;
  format: "pdf" | "docx" | "pptx" | "txt";
  outputPath: string;
  markdown?: boolean;
  math?: boolean;
  paper?: Design["paper"];
  tableOfContents?: boolean;
  figureLabel?: string;
  brand?: { color?: string | null; footer?: string | null; logo?: PictureFile };
  /** By the address that the Markdown gives. Other images become links: nothing is fetched. */
  figures?: Map<string, PictureFile>;
  /** The names of the files that the Markdown cites, by id. */
  citedFiles?: Map<string, string>;
};

/** `missingCharacters` are drawn as boxes. Only a PDF has them, since it alone carries its fonts. */
export type WrittenDocument = { pages?: number; missingCharacters: string[]; notes: string[] };

/** Leaves out what XML, and so DOCX, cannot hold. */
const clean = (text: string) =>
  text
    .toWellFormed()
    .replace(/\r\n?|[\v\f\u2028\u2029]/g, "\n")
    .replace(/[^\P{Cc}\n\t]|[\ufeff\ufffe\uffff]/gu, "");

const oneLine = (text: string) => clean(text).replace(/\s+/g, " ").trim();

async function readDesign(request: DocumentRequest): Promise<Design> {
  const { brand = {} } = request;
  const figures: Design["figures"] = new Map();
  for (const [source, file] of request.figures ?? []) figures.set(source, await readPicture(file));
  return {
    title: oneLine(request.title),
    paper: request.paper ?? "a4",
    tableOfContents: request.tableOfContents ?? false,
    color: accentColor(brand.color),
    footer: oneLine(brand.footer ?? ""),
    logo: brand.logo && (await readPicture(brand.logo)),
    figures,
  };
}

export async function writeDocument(request: DocumentRequest): Promise<WrittenDocument> {
  if (request.format === "txt") {
    await writeFile(
      request.outputPath,
      `${request.title}\n\n${request.body}${request.body.endsWith("\n") ? "" : "\n"}`,
    );
    return { missingCharacters: [], notes: [] };
  }

  const design = await readDesign(request);
  const body = clean(request.body);
  const tree =
    request.markdown || request.format === "pptx"
      ? parseMarkdown(body, design.title, {
          isFigure: (source) => design.figures.has(source),
          math: request.math,
          citedFiles: request.citedFiles,
        })
      : parsePlainText(body);
  design.tableOfContents &&= tree.blocks.some((block) => block.type === "heading");
  const notes = await drawDiagrams(tree.blocks, design);

  if (request.format === "pptx") {
    const { writePptx } = await import("../slides/write-pptx");
    const deck = await writePptx(tree, design, request.outputPath);
    return { pages: deck.slides, missingCharacters: [], notes: [...notes, ...deck.notes] };
  }
  numberFigures(tree.blocks, request.figureLabel);
  if (request.format === "docx") {
    const { writeDocx } = await import("./write-docx");
    await writeFile(request.outputPath, await writeDocx(tree, design));
    return { missingCharacters: [], notes };
  }
  const { writePdf } = await import("./write-pdf");
  const { bytes, ...facts } = writePdf(tree, design);
  await writeFile(request.outputPath, bytes);
  return { ...facts, notes };
}
