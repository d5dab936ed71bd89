import path from "node:path";
import { NodeCompiler } from "@myriaddreamin/typst-ts-node-compiler";
import { packageRoot } from "@/lib/package-root";
import { fontList } from "../font-list";
import { findMissingCharacters, fontFolder } from "../fonts";
import { fitPicture, INDENT, LOGO_BOX, PAGE_MARGIN, pageSizes } from "./page-layout";
import { contentsLabel, guessMainLanguage } from "./script";
import { blocksText, type Design, type DocumentTree, type Picture } from "./tree";
import { type TypstContext, toTypstBlocks, toTypstLine } from "./typst-data";

const workspace = path.join(packageRoot, "assets", "document");
let sharedCompiler: NodeCompiler | undefined;

/** The text reaches the fixed template as JSON, so none of it is ever read as Typst code. */
export function writePdf(tree: DocumentTree, design: Design) {
  sharedCompiler ??= NodeCompiler.create({ workspace, fontArgs: [{ fontPaths: [fontFolder] }] });
  const compiler = sharedCompiler;
  const addPicture = (name: string, picture: Picture) => {
    const file = `${name}.${picture.type}`;
    compiler.mapShadow(path.join(workspace, file), picture.data);
    return { file, picture };
  };

  const text = [design.title, blocksText(tree.blocks), ...tree.notes.map(blocksText), design.footer].join("\n");
  const language = guessMainLanguage(text);
  const page = pageSizes[design.paper];
  try {
    const context: TypstContext = {
      note: (number) => toTypstBlocks(tree.notes[number - 1] ?? [], context),
      width: page.width - 2 * PAGE_MARGIN,
      fontSize: 10.5,
      rtl: language === "ar" || language === "he",
      language,
      figures: new Map(
        [...design.figures].map(([source, picture], index) => [source, addPicture(`figure-${index}`, picture)]),
      ),
    };
    const data = {
      title: design.title,
      titleLine: toTypstLine([{ type: "text", text: design.title }], { ...context, fontSize: 24 }),
      footerLine: toTypstLine([{ type: "text", text: design.footer }], context),
      contents: design.tableOfContents && contentsLabel(language),
      color: design.color,
      logo: design.logo && { file: addPicture("logo", design.logo).file, ...fitPicture(design.logo, LOGO_BOX) },
      page: { ...page, margin: PAGE_MARGIN, indent: INDENT },
      fonts: fontList.map((font) => font.family),
      lang: language,
      rtl: context.rtl,
    };
    const blocks = JSON.stringify(toTypstBlocks(tree.blocks, context));
    const mainFilePath = path.join(workspace, "document.typ");
    const compiled = compiler.compile({ mainFilePath, inputs: { design: JSON.stringify(data), blocks } });
    const document = compiled.result;
    if (!document) throw new Error(`Typst failed: ${JSON.stringify(compiled.takeDiagnostics()?.shortDiagnostics)}`);
    return {
      bytes: compiler.pdf(document, { pdfTags: true }),
      pages: document.numOfPages,
      missingCharacters: findMissingCharacters(text),
    };
  } finally {
    compiler.resetShadow();
    compiler.evictCache(0);
  }
}
