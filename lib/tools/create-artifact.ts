import { z } from "zod";
import { descriptionSchema } from "@/lib/contract/artifact";
import { hasFormat } from "@/lib/contract/format-of";
import { AppError } from "@/lib/errors";
import { defineTool } from "./define-tool";
import { createForm } from "./forms/file-forms";
import { requireTextFormat } from "./require-text-format";

export const createArtifact = defineTool({
  name: "create_artifact",
  title: "Create a file",
  description:
    "Saves text or JSON as a file: code, Markdown (.md), a Mermaid diagram (.mmd), HTML, SVG, CSV or data. " +
    "The chat shows it in the viewer that goes with its name. To change a file, send its whole new content with `replaces`.",
  need: {
    words: "save change script code markdown html svg json mermaid",
    insistsOn: ["text"],
    fieldsFor: (present) => (present.length > 0 ? ["replaces"] : []),
  },
  form: createForm,
  requires: { artifacts: true },
  input: z
    .object({
      fileName: z.string().trim().min(1).max(1000).describe("With its extension."),
      text: z.string().optional().describe("The file's content. Give this or `json`."),
      json: z.unknown().optional().describe("Any JSON value."),
      contentType: z.string().max(255).optional().describe("Default: from the extension."),
      description: descriptionSchema.optional(),
      replaces: z.string().max(2000).optional().describe("The id of the artifact of which this is the next version."),
    })
    .refine(
      ({ text, json }) => (text === undefined) !== ((json ?? undefined) === undefined),
      "Give either `text` or `json`.",
    ),
  async run({ text, json, replaces, ...labels }, { input, save }) {
    if (text === undefined && hasFormat(labels, "csv")) {
      throw new AppError("invalid_request", "For a CSV, give its `text`, or give the rows to generate_spreadsheet.");
    }
    requireTextFormat(labels, text ?? JSON.stringify(json));
    const previous = replaces ? await input(replaces, "write") : undefined;
    // Text is stored as bytes, so that its name picks its kind: inline text would make a script or a page a report.
    const body = text === undefined ? { json } : { bytes: Buffer.from(text), fallbackType: "text/plain" };
    const saved = await save({ ...labels, ...body, replaces: previous });
    if (!previous || saved.version === previous.version + 1) return { artifacts: [saved] };
    const note =
      saved.seriesId === previous.seriesId
        ? `This was made from version ${previous.version}, so it lacks any changes of the versions after that.`
        : "It was saved as a private file, since you can no longer add to the project of the original.";
    return { artifacts: [saved], notes: [note] };
  },
});
