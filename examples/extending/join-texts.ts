import { z } from "zod";
import { readArtifact } from "@/lib/artifacts/open-artifact";
import { defineTool } from "@/lib/tools/define-tool";

export const joinTexts = defineTool({
  name: "join_texts",
  title: "Join text files",
  description: "Joins text files into one, in the order given.",
  input: z.object({
    artifactIds: z.array(z.string()).min(2).max(20),
    fileName: z.string().default("joined.txt"),
  }),
  requires: { artifacts: true },
  async run({ artifactIds, fileName }, context) {
    const texts = [];
    for (const id of artifactIds) {
      const artifact = await context.input(id);
      const bytes = await readArtifact(context.services, artifact, { maxBytes: 2 ** 20 });
      texts.push(new TextDecoder().decode(bytes).trimEnd());
    }
    return { artifacts: [await context.save({ fileName, text: texts.join("\n\n") })] };
  },
});
