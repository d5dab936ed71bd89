import type { OfficeContentNode } from "officeparser";
import { type Block, plainParagraph } from "@/lib/contract/document-blocks";
import { namePages } from "../text/name-pages";
import { createBlockReader, type Figure } from "./block-reader";
import type { Parsed } from "./parse-document";

export type Attachment = { fileName: string; contentType: string; bytes: Uint8Array };

export type Reading = {
  title?: string;
  /** A list for each slide, or one list for any other document. */
  sections: Block[][];
  hasSlides?: boolean;
  notes: Set<string>;
  comments?: number;
  attachments?: Attachment[];
};

/** All that a parsed document says. Its pictures and charts join `figures`. */
export function readDocument(parsed: Parsed, figures: Figure[]): Reading {
  const { ast, notes } = parsed;
  const reader = createBlockReader(parsed, figures);
  const title = ast.metadata.title?.slice(0, 200) || undefined;

  function asides(label: string, nodes: OfficeContentNode[] = []): Block[] {
    const contents = nodes
      .filter((node) => !((node.type === "header" || node.type === "footer") && node.metadata?.hidden))
      .map((node) => reader.read(node.children ?? []))
      .filter((blocks) => blocks.length > 0);
    const distinct = new Map(contents.map((blocks) => [JSON.stringify(blocks), blocks]));
    return [...distinct.values()].map((blocks) => ({ type: "aside", label, blocks }));
  }

  if (ast.type === "pptx" || ast.type === "odp") {
    const slides = ast.content.filter((node) => node.type === "slide");
    const hidden = slides.flatMap((slide, at) => (slide.metadata?.hidden ? [at + 1] : []));
    if (hidden.length > 0) notes.add(`Hidden in the slide show: ${namePages(hidden, "slide")}.`);
    const sections = slides.map((slide) => [
      ...(slide.metadata?.hidden ? [plainParagraph("[Hidden slide]")] : []),
      ...reader.read([slide]),
      ...reader.takeFootnotes(),
      ...asides("Speaker notes", slide.notes),
    ]);
    return { title, sections, hasSlides: true, notes };
  }

  const body = ast.content.flatMap((node): OfficeContentNode[] =>
    node.type === "sheet"
      ? [{ type: "heading", text: node.metadata?.sheetName, metadata: { level: 3 } }, node]
      : [node],
  );
  const blocks = [
    ...asides("Header", ast.auxiliary?.headers),
    ...reader.read(body),
    ...asides("Footer", ast.auxiliary?.footers),
    ...reader.takeFootnotes(),
  ];
  return { title, sections: [blocks], notes, comments: reader.countComments() };
}
