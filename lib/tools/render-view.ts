import { createReadStream } from "node:fs";
import { z } from "zod";
import { AppError } from "@/lib/errors";
import { withScratchFile } from "@/lib/platform/scratch";
import { fitForModels } from "@/lib/views/image/model-image";
import type { View } from "@/lib/views/view";
import { viewOf, views } from "@/lib/views/views";
import { defineTool } from "./define-tool";
import { outputName } from "./deliverables/output-name";
import { renderForm } from "./forms/view-forms";
import { takeSelectors } from "./take-selectors";

const allOptions = Object.fromEntries(
  Object.values<View>(views).flatMap(({ picture }) => Object.entries(picture?.options ?? {})),
);
const pixels = z.number().int().min(64).max(4096).optional();

export const renderView = defineTool({
  name: "render_view",
  title: "Draw a view of a file",
  description:
    "Draws a PNG of a PDF's page, a document's figure, a mesh or an IFC model, which you see if you can see " +
    "pictures. Use it to look at a drawing or a chart. A document shows it with ![caption](artifact:ID).",
  input: z.object({ artifactId: z.string().describe("The file's id."), width: pixels, height: pixels, ...allOptions }),
  need: {
    words: "picture image screenshot figure",
    fieldsFor: (present) =>
      present.flatMap((view) => Object.keys((views[view ?? "text"] as View).picture?.options ?? {})),
  },
  form: renderForm,
  requires: { artifacts: true },
  async run({ artifactId, width, height, ...given }, context) {
    const { services, signal, input, showImage } = context;
    const source = await input(artifactId);
    const picture = source.body === "none" ? undefined : viewOf(source)?.picture;
    if (!picture) {
      throw new AppError("invalid_request", `"${source.fileName}" has no view to draw. Use inspect_artifact on it.`);
    }
    const options = takeSelectors(given, picture.options, source.fileName);
    return withScratchFile(services, async (outputPath) => {
      const drawing = { services, signal, input, outputPath, width, height };
      const { label, ...facts } = await picture.draw(source, options, drawing);
      const fileName = outputName(`${source.fileName.replace(/\.\w+$/, "").slice(0, 60)}, ${label}`, "png");
      const artifact = await context.save({ bytes: createReadStream(outputPath), fileName });
      showImage?.(await fitForModels(services, { path: outputPath }, signal));
      return { ...facts, artifacts: [artifact] };
    });
  },
});
