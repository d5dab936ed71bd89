import { createReadStream } from "node:fs";
import { z } from "zod";
import { documentLimits } from "@/lib/formats/document/limits";
import { withScratchFile } from "@/lib/platform/scratch";
import { findBrand } from "@/lib/projects/brand";
import { defineTool } from "./define-tool";
import { findCitedFiles } from "./deliverables/find-cited-files";
import { findFigures } from "./deliverables/find-figures";
import { reportMissingCharacters } from "./deliverables/missing-characters";
import { outputName } from "./deliverables/output-name";
import { documentForm } from "./forms/file-forms";

const { titleCharacters, bodyCharacters } = documentLimits;

const MARKDOWN_SIGN = /\]\(artifact:|^#{1,6} \S|^\|? ?:?-{3,}:? ?\||\*\*\w[^*\n]*\*\*/m;

export const generateDocument = defineTool({
  name: "generate_document",
  title: "Write a document",
  description:
    "Writes a PDF, or with `format` a Word document, PowerPoint slides or text, in any script. The body is plain text, in paragraphs parted by blank " +
    "lines. For anything with structure set `markdown`: headings, emphasis, links, lists, quotes, code, footnotes, " +
    "tables, Mermaid blocks, and figures as ![caption](artifact:ID), where ID is an image or a chart. A citation becomes a footnote. Set `math` for formulas. " +
    'Slides are always Markdown: each heading starts one, and a paragraph that starts with "Notes:" is for the speaker. ' +
    "Do not repeat the title in the body. In a project, the document carries the project's logo, colour and footer.",
  input: z.object({
    title: z.string().trim().min(1).max(titleCharacters).describe("The heading."),
    body: z
      .string()
      .max(bodyCharacters, `Over the limit of ${bodyCharacters.toLocaleString("en")} characters. Split the document.`)
      .describe("The whole text of the document."),
    format: z
      .enum(["pdf", "docx", "pptx", "txt"])
      .default("pdf")
      .describe('Use "docx" for Word and "pptx" for PowerPoint.'),
    markdown: z.boolean().optional().meta({ description: "Read the body as Markdown.", default: false }),
    math: z.boolean().default(false).describe("Set TeX in the Markdown as formulas: $x$ in a line, $$x$$ on its own."),
    tableOfContents: z.boolean().default(false).describe("List the Markdown headings after the title."),
    paper: z.enum(["a4", "letter"]).default("a4"),
    figureLabel: z.string().trim().min(1).max(40).optional().describe('"Figure" in the document\'s language.'),
    fileName: z.string().max(255).optional().describe("By default, the title."),
  }),
  need: { words: "pdf word docx report letter memo deck presentation", insistsOn: ["format"] },
  form: documentForm,
  requires: { artifacts: true },
  async run({ fileName, markdown, ...given }, context) {
    const { services, signal, caller } = context;
    // Models write Markdown by habit, and small ones forget to say so.
    const input = { ...given, markdown: markdown ?? (caller === "model" && MARKDOWN_SIGN.test(given.body)) };
    const isDesigned = input.format === "pptx" || (input.markdown && input.format !== "txt");
    const figures = isDesigned ? await findFigures(input.body, context) : undefined;
    const cited = await findCitedFiles(isDesigned ? input.body : "", context);
    const { logo, ...brand } = await findBrand(services.db, context.conversation?.projectId);
    return withScratchFile(services, async (outputPath) => {
      const { pages, missingCharacters, notes } = await services.workers.run(
        "writeDocument",
        {
          ...input,
          figures,
          citedFiles: cited.names,
          brand: { ...brand, logo: logo && { bytes: logo, fileName: "logo.png" } },
          outputPath,
        },
        { signal },
      );
      notes.push(...cited.notes);
      const artifact = await context.save({
        bytes: createReadStream(outputPath),
        fileName: outputName(fileName || input.title, input.format),
      });
      return {
        artifacts: [artifact],
        pages,
        ...(notes.length > 0 && { notes }),
        ...reportMissingCharacters(missingCharacters, "A DOCX uses the reader's own fonts, and may show them."),
      };
    });
  },
});
