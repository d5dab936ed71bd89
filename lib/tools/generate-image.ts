import { z } from "zod";
import type { Artifact } from "@/lib/artifacts/artifact";
import { requireScope } from "@/lib/auth/principal";
import { requestImages } from "@/lib/models/request-images";
import { defineTool } from "./define-tool";
import { imageForm } from "./forms/media-forms";
import { lastImageNumber } from "./media/last-image-number";
import { descriptionOf, imageSizeSchema, promptSchema } from "./media/prompt";

export const generateImage = defineTool({
  name: "generate_image",
  title: "Generate an image",
  description: "Makes pictures from a description. The chat shows them.",
  need: { words: "picture photo draw illustration logo" },
  form: imageForm,
  requires: { artifacts: true, capability: "image_generation" },
  input: z.object({
    prompt: promptSchema(32_000).describe("What the picture shows, and in which style."),
    size: imageSizeSchema
      .default("1024x1024")
      .describe("1024x1024, 1792x1024, 1024x1536, or another size that the model takes."),
    n: z.number().int().min(1).max(10).default(1).meta({ title: "Number of images" }),
  }),
  async run({ prompt, size, n }, { services, principal, conversation, signal, save }) {
    requireScope(principal, "write");
    const made = await requestImages(services, { userId: principal.userId, count: n }, (images, model) =>
      images.generate({ model, prompt, size, n }, { signal }),
    );
    const description = descriptionOf(prompt);
    const last = conversation ? await lastImageNumber(services.db, conversation.id) : 0;
    const artifacts: Artifact[] = [];
    for (const [index, { extension, ...image }] of made.entries()) {
      artifacts.push(await save({ ...image, fileName: `generated-${last + index + 1}.${extension}`, description }));
    }
    return { artifacts };
  },
});
