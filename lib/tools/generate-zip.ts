import { addAbortSignal, Readable } from "node:stream";
import { z } from "zod";
import { entryOfArtifact, type ZipEntry, zipStream } from "@/lib/artifacts/zip-artifacts";
import { defineTool } from "./define-tool";
import { zipForm } from "./forms/file-forms";
import { requireTextFormat } from "./require-text-format";

const MAX_ENTRIES = 2000;

function entryOfText({ fileName, text }: { fileName: string; text: string }): ZipEntry {
  // An empty file is a placeholder, whatever its name.
  if (text) requireTextFormat({ fileName }, text);
  const bytes = Buffer.from(text);
  return { name: fileName, sizeBytes: bytes.length, open: async () => Readable.from([bytes]) };
}

export const generateZip = defineTool({
  name: "generate_zip",
  title: "Make a ZIP",
  description: "Packs existing files (by id), new text files, or both into one ZIP archive.",
  need: { words: "archive bundle pack compress" },
  form: zipForm,
  requires: { artifacts: true },
  input: z
    .object({
      fileName: z.string().trim().min(1).max(1000).default("archive.zip"),
      artifactIds: z.array(z.string().max(2000)).max(MAX_ENTRIES).optional().meta({ title: "Files to pack" }),
      files: z
        .array(
          z.object({
            fileName: z.string().min(1).max(1000).describe("May name folders: docs/a.txt"),
            text: z.string(),
          }),
        )
        .max(MAX_ENTRIES)
        .optional()
        .meta({ title: "New text files" }),
    })
    .refine(({ files, artifactIds }) => files?.length || artifactIds?.length, "Give `artifactIds`, `files` or both."),
  async run({ fileName, files = [], artifactIds = [] }, { services, signal, input, save }) {
    const packed = new Map<string, ZipEntry>();
    for (const reference of artifactIds) {
      const artifact = await input(reference);
      packed.set(artifact.id, await entryOfArtifact(services, artifact));
    }
    // A source can fail before the store begins to read, which then gets the error.
    const zip = zipStream([...files.map(entryOfText), ...packed.values()]).on("error", () => {});
    try {
      const name = /\.zip$/i.test(fileName) ? fileName : `${fileName}.zip`;
      return {
        artifacts: [await save({ fileName: name, contentType: "application/zip", bytes: addAbortSignal(signal, zip) })],
      };
    } finally {
      zip.destroy();
    }
  },
});
