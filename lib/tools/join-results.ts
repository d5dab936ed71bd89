import { createReadStream } from "node:fs";
import { z } from "zod";
import { parsePieceName } from "@/lib/contract/exodus-pieces";
import { hasFormat } from "@/lib/contract/format-of";
import { AppError } from "@/lib/errors";
import { limits } from "@/lib/formats/mesh/limits";
import type { MeshFile } from "@/lib/formats/mesh/open-mesh";
import { withScratchFile } from "@/lib/platform/scratch";
import { meshFileOf } from "@/lib/views/mesh/mesh-surface";
import { defineTool } from "./define-tool";
import { joinForm } from "./forms/file-forms";

/** The whole takes the pieces' name, unless one of them has it already, as the first of a series does. */
function nameOfWhole(fileNames: string[]) {
  const result = fileNames.map((fileName) => parsePieceName(fileName)?.result).find(Boolean) ?? "result.e";
  const name = hasFormat({ fileName: result }, "exodus") ? result : result.replace(/\w+$/, "e");
  return fileNames.includes(name) ? name.replace(/\.\w+$/, "-joined$&") : name;
}

export const joinResults = defineTool({
  name: "join_results",
  title: "Join a split result",
  description:
    "Joins the pieces of a split Exodus result (out.e.4.0 to out.e.4.3, or out.e and out.e-s002) into one file. " +
    "Do this before you inspect or draw such a result, since a piece holds only part of it.",
  need: { words: "merge combine pieces parts parallel processors restart" },
  form: joinForm,
  requires: { artifacts: true },
  input: z.object({ artifactIds: z.array(z.string().max(2000)).min(1).max(limits.pieces).meta({ title: "Pieces" }) }),
  replyText: ({ nodes, elements, timesteps }) => `Joined: ${nodes} nodes, ${elements} elements and ${timesteps} steps.`,
  async run({ artifactIds }, { services, signal, input, save }) {
    const pieces = new Map<string, MeshFile>();
    for (const reference of artifactIds) {
      const artifact = await input(reference);
      if (!hasFormat(artifact, "exodus"))
        throw new AppError("invalid_request", `"${artifact.fileName}" is not an Exodus file.`);
      pieces.set(artifact.id, await meshFileOf(services, artifact));
    }
    const files = [...pieces.values()];
    const fileNames = files.map(({ fileName }) => fileName);
    if (files.length === 1 && !parsePieceName(fileNames[0] ?? "")?.total) {
      throw new AppError("invalid_request", "Give all the pieces of the result, and not one file.");
    }
    return withScratchFile(services, async (outputPath) => {
      const facts = await services.workers.run("joinResults", { files, outputPath }, { signal });
      const bytes = createReadStream(outputPath, { highWaterMark: 2 ** 20 });
      return { ...facts, artifacts: [await save({ bytes, fileName: nameOfWhole(fileNames) })] };
    });
  },
});
