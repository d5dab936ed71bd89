import type { Viewer } from "@/components/viewers/viewer";

export const subtitles: Viewer = {
  name: "subtitles",
  accepts: ({ fileName, sizeBytes }) => /\.srt$/i.test(fileName) && sizeBytes < 2 ** 20,
  preview: "content",
  load: async () => (await import("./subtitles-viewer")).default,
};
