import { z } from "zod";
import { localPathOf } from "@/lib/artifacts/open-artifact";
import { requireScope } from "@/lib/auth/principal";
import { hasFormat, isPlainText } from "@/lib/contract/format-of";
import { AppError } from "@/lib/errors";
import { withScratchFile } from "@/lib/platform/scratch";
import { defineTool } from "./define-tool";
import { extractForm } from "./forms/file-forms";
import { saveExtracted } from "./save-extracted";

const limits = { maxFiles: 500, maxBytes: 4 * 2 ** 30 };

export const extractArchive = defineTool({
  name: "extract_archive",
  title: "Unpack a ZIP",
  description: "Unpacks a ZIP archive, or some of its entries, into files. Read those with inspect_artifact.",
  need: { words: "unzip unpack extract", views: ["archive"] },
  input: z.object({
    artifactId: z.string().max(2000).describe("The ZIP's id."),
    paths: z
      .array(z.string().min(1).max(1000))
      .max(100)
      .optional()
      .describe('Entries, folders or patterns such as "*.csv". By default, all.'),
  }),
  form: extractForm,
  requires: { artifacts: true },
  async run({ artifactId, paths }, context) {
    const { services, principal, signal } = context;
    requireScope(principal, "write");
    const archive = await context.input(artifactId);
    if (hasFormat(archive, "otherArchive")) {
      throw new AppError(
        "invalid_request",
        `Only ZIP archives are unpacked here. run_python can open "${archive.fileName}".`,
      );
    }
    if (isPlainText(archive) || archive.contentType === "text/plain") {
      throw new AppError("invalid_request", `"${archive.fileName}" is no archive. Read it with inspect_artifact.`);
    }
    const path = await localPathOf(services, archive);
    return withScratchFile(services, async (outputPath) => {
      const { files, links } = await services.workers.run(
        "extractArchive",
        { path, outputPath, paths, ...limits },
        { signal },
      );
      const notes = [
        ...(links.length > 0 ? [`Links are not unpacked: ${links.slice(0, 20).join(", ")}.`] : []),
        ...(files.length === 0 ? ["The archive holds no files."] : []),
      ];
      return { artifacts: await saveExtracted(files, context), ...(notes.length > 0 && { notes }) };
    });
  },
});
