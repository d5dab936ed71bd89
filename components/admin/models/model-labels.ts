import type { ModelCapability } from "@/lib/contract/model";

export const capabilityLabels: Record<ModelCapability, { name: string; hint: string }> = {
  chat: { name: "Chat", hint: "Offered in the composer." },
  tools: { name: "Tools", hint: "Can make and inspect files." },
  vision: { name: "Vision", hint: "Is shown attached images." },
  image_generation: { name: "Images", hint: "Generates and edits pictures." },
  audio_generation: { name: "Speech", hint: "Reads text aloud." },
  video_generation: { name: "Video", hint: "Generates short clips." },
  embedding: { name: "Embeddings", hint: "Finds passages by meaning." },
  transcription: { name: "Transcripts", hint: "Turns speech into text." },
};
