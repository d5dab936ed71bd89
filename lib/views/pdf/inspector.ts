import { z } from "zod";
import { localPathOf } from "@/lib/artifacts/open-artifact";
import { defineInspector } from "../inspector";
import { label, offset, search } from "../selectors";

const MAX_CHARACTERS = 20_000;
const NO_TEXT = "No text was found here. These pages may be scans, whose words cannot be read.";

export const pdfInspector = defineInspector({
  selectors: {
    offset,
    search,
    page: z.number().int().min(1).optional().describe("PDF: the page to read, or to search from. From 1."),
    password: label.describe("PDF: opens a protected file."),
  },
  async inspect(artifact, { page, offset, password, search }, { services, signal }) {
    const file = { path: await localPathOf(services, artifact), password };
    if (search) {
      return { format: "pdf", ...(await services.workers.run("searchPdf", { ...file, search, page }, { signal })) };
    }
    const request = { ...file, page, offset, maxCharacters: MAX_CHARACTERS };
    const { texts, outline, next, ...about } = await services.workers.run("readPdfText", request, { signal });
    const written = texts.filter(({ text }) => text);
    return {
      format: "pdf",
      ...about,
      page,
      outline: outline.length > 0 ? outline : undefined,
      text: written.map((one) => (texts.length > 1 ? `[Page ${one.page}]\n${one.text}` : one.text)).join("\n\n"),
      nextPage: next?.page,
      nextOffset: next?.offset || undefined,
      note: written.length === 0 && !offset ? NO_TEXT : undefined,
    };
  },
});
