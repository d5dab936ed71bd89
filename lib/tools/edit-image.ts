import { z } from "zod";
import { requireArtifact } from "@/lib/artifacts/access";
import type { Artifact } from "@/lib/artifacts/artifact";
import { requireScope } from "@/lib/auth/principal";
import { isAppError } from "@/lib/errors";
import { requestImages } from "@/lib/models/request-images";
import { defineTool, type ToolContext } from "./define-tool";
import { editImageForm } from "./forms/media-forms";
import { descriptionOf, imageSizeSchema, promptSchema } from "./media/prompt";
import { sourceImage } from "./media/source-image";

const MAX_IMAGES = 16;
const rules = { formats: ["png", "jpeg", "webp"], maxBytes: 49_000_000 };

/** Someone who may only read an image gets a file of their own, not a version of it. */
const versionable = ({ services, principal }: ToolContext, { id }: Artifact) =>
  requireArtifact(services, principal, id, "write").catch((error) => {
    if (!isAppError(error, "forbidden")) throw error;
    return undefined;
  });

export const editImage = defineTool({
  name: "edit_image",
  title: "Edit an image",
  description:
    "Changes an image as the prompt says, or combines several. The result is the next version of the first; " +
    "the earlier version is kept. Use it in place of generate_image whenever the picture already exists.",
  need: { words: "picture photo retouch" },
  form: editImageForm,
  requires: { artifacts: true, capability: "image_generation" },
  input: z.object({
    artifactIds: z
      .array(z.string())
      .min(1)
      .max(MAX_IMAGES, `Over the limit of ${MAX_IMAGES} images.`)
      .meta({ title: "Images", description: "The image to change, then any that it should draw on." }),
    prompt: promptSchema(32_000).describe("What to change, and what to keep."),
    size: imageSizeSchema.optional().describe("Such as 1536x1024. By default the model picks it."),
  }),
  async run({ artifactIds, prompt, size }, context) {
    const { services, principal, signal } = context;
    requireScope(principal, "write");
    const sources: Artifact[] = [];
    for (const id of artifactIds) sources.push(await context.input(id));
    const first = sources[0] as Artifact;
    const replaces = await versionable(context, first);
    const image: File[] = [];
    for (const source of sources) image.push(await sourceImage(context, source, rules));

    const made = await requestImages(services, { userId: principal.userId, count: 1 }, (images, model) =>
      images.edit({ model, prompt, image, ...(size && { size }) }, { signal }),
    );
    const artifacts: Artifact[] = [];
    for (const { extension, ...edited } of made) {
      const fileName = `${first.fileName.replace(/(?<=.)\.\w+$/, "")}.${extension}`;
      artifacts.push(await context.save({ ...edited, fileName, description: descriptionOf(prompt), replaces }));
    }
    return { artifacts };
  },
});
