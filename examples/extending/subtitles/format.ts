import type { Format } from "@/lib/contract/formats";

export const subtitles = {
  label: "Subtitles",
  icon: "video",
  extensions: ["srt"],
  view: "subtitles",
  isText: true,
} as const satisfies Format;
