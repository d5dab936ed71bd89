import { z } from "zod";
import type { Artifact } from "@/lib/artifacts/artifact";
import { readArtifact } from "@/lib/artifacts/open-artifact";
import type { Services } from "@/lib/platform/services";
import { defineInspector } from "@/lib/views/inspector";
import { offset } from "@/lib/views/selectors";
import type { View } from "@/lib/views/view";
import { viewRoute } from "@/lib/views/view-route";

async function readCues(services: Services, artifact: Artifact) {
  const text = new TextDecoder().decode(await readArtifact(services, artifact, { maxBytes: 2 ** 20 }));
  const cues = text.replaceAll("\r", "").matchAll(/^([\d:]+),\d+ --> .*\n((?:.+\n?)+)/gm);
  return Array.from(cues, ([, time = "", words = ""]) => ({ time, words: words.trim() }));
}

export const subtitlesView = {
  inspector: defineInspector({
    selectors: { offset },
    async inspect(artifact, { offset = 0 }, { services }) {
      const cues = await readCues(services, artifact);
      return { format: "subtitles", count: cues.length, cues: cues.slice(offset, offset + 100) };
    },
  }),
  routes: [
    viewRoute({
      name: "cues",
      summary: "The cues of a subtitle file",
      response: z.array(z.object({ time: z.string(), words: z.string() })),
      handle: ({ services, artifact }) => readCues(services, artifact),
    }),
  ],
} satisfies View;
