import { z } from "zod";
import { requireScope } from "@/lib/auth/principal";
import { requestSpeech } from "@/lib/models/request-speech";
import { defineTool } from "./define-tool";
import { outputName } from "./deliverables/output-name";
import { audioForm } from "./forms/media-forms";
import { descriptionOf, promptSchema } from "./media/prompt";

export const generateAudio = defineTool({
  name: "generate_audio",
  title: "Read text aloud",
  description: "Makes a recording of a text, spoken word for word. The chat plays it.",
  need: { words: "speak speech voice narrate" },
  form: audioForm,
  requires: { artifacts: true, capability: "audio_generation" },
  input: z.object({
    text: promptSchema(4096).describe("What is said, without markup."),
    voice: z
      .string()
      .trim()
      .min(1)
      .max(100)
      .optional()
      .describe("One of the provider's voices. By default its usual one."),
    instructions: promptSchema(1000).optional().describe("How it is said: tone, pace, accent."),
    fileName: z.string().max(255).optional(),
  }),
  async run({ fileName, ...speech }, { services, principal, signal, save }) {
    requireScope(principal, "write");
    const { bytes, extension } = await requestSpeech(services, { ...speech, userId: principal.userId, signal });
    const name = outputName(fileName?.replace(/\.(mp3|wav)$/i, "") || "speech", extension);
    return { artifacts: [await save({ bytes, fileName: name, description: descriptionOf(speech.text) })] };
  },
});
