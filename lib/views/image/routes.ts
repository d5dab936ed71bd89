import { z } from "zod";
import { localPathOf } from "@/lib/artifacts/open-artifact";
import { ensureRendition, serveRendition } from "@/lib/artifacts/renditions";
import { chartSchema } from "@/lib/contract/chart";
import { viewRoute } from "../view-route";

const SHOWN_PIXELS = 4096;

export const imageRoutes = [
  viewRoute({
    name: "image",
    summary: "A picture that browsers do not draw, such as HEIC or a page of a TIFF, upright and as WebP",
    query: z.object({ page: z.coerce.number().int().min(1).default(1) }),
    produces: ["image/webp"],
    async handle({ services, artifact, request, query: { page } }) {
      const drawing = { page, width: SHOWN_PIXELS, height: SHOWN_PIXELS, type: "webp" as const };
      const picture = await ensureRendition(services, artifact, {
        name: "image-1",
        options: { page },
        make: ({ sourcePath: path, outputPath }) =>
          services.workers.run("drawPicture", { ...drawing, path, outputPath }),
      });
      return serveRendition(services, request, picture, "image/webp");
    },
  }),
  viewRoute({
    name: "chart",
    summary: "The data of a picture made by generate_chart",
    response: chartSchema,
    handle: async ({ services, artifact, request }) =>
      services.workers.run(
        "readEmbeddedChart",
        { path: await localPathOf(services, artifact) },
        { signal: request.signal },
      ),
  }),
];
