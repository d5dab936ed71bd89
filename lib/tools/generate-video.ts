import { z } from "zod";
import { requestAction } from "@/lib/actions/request-action";
import { requireScope } from "@/lib/auth/principal";
import { requireModel } from "@/lib/models/list-models";
import { defineTool } from "./define-tool";
import { outputName } from "./deliverables/output-name";
import { videoForm } from "./forms/media-forms";
import { descriptionOf, promptSchema } from "./media/prompt";
import { videoJob } from "./media/video-job";

export const generateVideo = defineTool({
  name: "generate_video",
  title: "Generate a video",
  description:
    "Starts making a short video, which takes minutes. The chat shows its progress and then plays it: " +
    "say that it is on its way, and do not call again to check.",
  need: { words: "clip film animate" },
  form: videoForm,
  requires: { artifacts: true, capability: "video_generation" },
  input: z.object({
    prompt: promptSchema(4000).describe("What happens, how the camera moves, and what is heard."),
    artifactId: z
      .string()
      .optional()
      .meta({ title: "First frame", description: "An image that the video starts from." }),
    aspectRatio: z.enum(["16:9", "9:16"]).default("16:9"),
    seconds: z
      .number()
      .int()
      .min(1)
      .max(60)
      .optional()
      .describe("A length that the model takes. By default it chooses."),
    fileName: z.string().max(255).optional(),
  }),
  run: (input, context) =>
    requestAction(context, { kind: videoJob, tool: "generate_video", input }, async () => {
      requireScope(context.principal, "write");
      const model = await requireModel(context.services, "video_generation");
      const firstFrame = input.artifactId ? await context.input(input.artifactId) : undefined;
      const fileName = outputName(input.fileName || "video", "mp4");
      return {
        title: `Generate ${fileName}`,
        args: { ...input, fileName, artifactId: firstFrame?.id, modelId: model.id },
        preview: { fields: [{ label: "Prompt", value: descriptionOf(input.prompt) }] },
      };
    }),
});
