import { z } from "zod";
import { readArtifact } from "@/lib/artifacts/open-artifact";
import { requireScope } from "@/lib/auth/principal";
import { hasFormat } from "@/lib/contract/format-of";
import { AppError } from "@/lib/errors";
import { requestTranscript } from "@/lib/models/request-transcript";
import { defineTool } from "./define-tool";
import { outputName } from "./deliverables/output-name";
import { transcribeForm } from "./forms/media-forms";

const MAX_AUDIO_BYTES = 200 * 2 ** 20;
const SHOWN_CHARACTERS = 6000;

const clockTime = (seconds: number) => new Date(seconds * 1000).toISOString().slice(11, 19);

export const transcribeAudio = defineTool({
  name: "transcribe_audio",
  title: "Transcribe a recording",
  description: "Writes down what is said in a recording or a video, with times, and saves it as a text file.",
  need: { words: "transcript audio speech meeting said listen minutes" },
  input: z.object({ artifactId: z.string().max(2000).describe("The recording's id.") }),
  form: transcribeForm,
  requires: { artifacts: true, capability: "transcription" },
  async run({ artifactId }, { services, principal, signal, input, save }) {
    requireScope(principal, "write");
    const recording = await input(artifactId);
    if (!hasFormat(recording, "audio", "video")) {
      throw new AppError("invalid_request", `"${recording.fileName}" is not a recording. Use inspect_artifact on it.`);
    }
    const audio = await readArtifact(services, recording, { maxBytes: MAX_AUDIO_BYTES });
    const { text, segments, ...facts } = await requestTranscript(services, { userId: principal.userId, audio, signal });
    const transcript =
      segments.map((segment) => `[${clockTime(segment.startSecond)}] ${segment.text.trim()}`).join("\n") || text;
    const fileName = outputName(`${recording.fileName.replace(/\.\w+$/, "")}, transcript`, "txt");
    const notes = [
      ...(segments.length === 0 ? ["This model tells no times."] : []),
      ...(transcript.length > SHOWN_CHARACTERS
        ? ["The result holds the start of the transcript. The file has all of it."]
        : []),
    ];
    return {
      ...facts,
      text: transcript.slice(0, SHOWN_CHARACTERS).toWellFormed(),
      artifacts: [await save({ fileName, bytes: Buffer.from(`${transcript}\n`) })],
      ...(notes.length > 0 && { notes }),
    };
  },
});
