import { ensureRendition, serveRendition } from "@/lib/artifacts/renditions";
import { AppError } from "@/lib/errors";
import { viewRoute } from "./view-route";
import { viewOf } from "./views";

const THUMBNAIL_PIXELS = 512;

export const thumbnailRoute = viewRoute({
  name: "thumbnail",
  summary: `A picture of the file, scaled down to fit ${THUMBNAIL_PIXELS} pixels`,
  produces: ["image/webp"],
  async handle({ services, artifact, request }) {
    const draw = viewOf(artifact)?.thumbnail;
    if (!draw) throw new AppError("not_found", "Files of this format have no thumbnail.");
    const thumbnail = await ensureRendition(services, artifact, {
      name: "thumbnail-1",
      make: ({ sourcePath, outputPath }) =>
        draw(services, artifact, { path: sourcePath, outputPath, size: THUMBNAIL_PIXELS }),
    });
    return serveRendition(services, request, thumbnail, "image/webp");
  },
});
