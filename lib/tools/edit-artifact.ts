import { createReadStream } from "node:fs";
import { z } from "zod";
import { localPathOf } from "@/lib/artifacts/open-artifact";
import { formatOf } from "@/lib/contract/format-of";
import { AppError } from "@/lib/errors";
import { withScratchFile } from "@/lib/platform/scratch";
import { defineTool } from "./define-tool";
import { editForm } from "./forms/file-forms";

const MAX_SHOWN_CHANGES = 10;

export const editArtifact = defineTool({
  name: "edit_artifact",
  title: "Change a passage",
  description:
    "Replaces passages in a text or Word (DOCX) file and saves its next version, keeping all formatting. Quote just " +
    "enough in `find` to be unique; inspect_artifact with `search` gives the exact words. If one edit does not match, nothing changes.",
  need: { words: "edit change replace correct fix reword rewrite update clause paragraph" },
  input: z.object({
    artifactId: z.string().max(2000).describe("The file's id."),
    edits: z
      .array(
        z.object({
          find: z.string().min(1).max(20_000),
          replace: z.string().max(200_000),
          all: z.boolean().optional().describe("Replace it wherever it stands."),
        }),
      )
      .min(1)
      .max(100),
  }),
  form: editForm,
  requires: { artifacts: true },
  async run({ artifactId, edits }, { services, signal, input, save }) {
    const previous = await input(artifactId, "write");
    const { fileName, contentType, metadata, body, reading } = previous;
    const format = formatOf(previous);
    if (format && format.name !== "docx" && !format.isText && format.name !== "ifc") {
      const advice = "Make a new file from it with the tool for its format, or with run_python.";
      throw new AppError(
        "invalid_request",
        `Only text and DOCX files can be edited, and "${fileName}" is neither. ${advice}`,
      );
    }
    const path = await localPathOf(services, previous);
    return withScratchFile(services, async (outputPath) => {
      const request = { path, outputPath, edits, fileName, contentType, body, reading };
      const { changes, notes } = await services.workers.run(
        format?.name === "docx" ? "editDocx" : "editText",
        request,
        { signal },
      );
      const artifact = await save({
        fileName,
        contentType,
        metadata,
        bytes: createReadStream(outputPath),
        replaces: previous,
      });
      if (changes.length > MAX_SHOWN_CHANGES)
        notes.push(`The first ${MAX_SHOWN_CHANGES} of ${changes.length} changes are shown.`);
      return {
        artifacts: [artifact],
        changed: changes.length,
        changes: changes.slice(0, MAX_SHOWN_CHANGES),
        ...(notes.length > 0 && { notes }),
      };
    });
  },
});
