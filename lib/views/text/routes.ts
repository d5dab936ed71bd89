import { z } from "zod";
import { viewRoute } from "@/lib/api/routes/views";
import { localPathOf } from "@/lib/artifacts/open-artifact";
import { ensureRendition, serveRendition } from "@/lib/artifacts/renditions";
import { isRasterImage, MAX_TEXT_CHARACTERS } from "@/lib/contract/document-types";
import { AppError } from "@/lib/errors";

const THUMBNAIL_PIXELS = 512;

const offset = z.coerce.number().int().min(0).default(0);
const limit = (max: number, usual: number) => z.coerce.number().int().min(1).max(max).default(usual);

export const documentRoutes = [
  viewRoute({
    name: "text",
    summary: "A stretch of a text file, or of a Word document's text",
    query: z.object({ offset, limit: limit(MAX_TEXT_CHARACTERS, 200_000) }),
    async handle({ services, artifact, query }) {
      const file = { path: await localPathOf(services, artifact), fileName: artifact.fileName };
      return services.workers.run("readText", { ...file, offset: query.offset, maxCharacters: query.limit });
    },
  }),
  viewRoute({
    name: "text-search",
    summary: "The lines of a text file that hold some text, in any letter case",
    query: z.object({ offset, search: z.string().min(1).max(500) }),
    async handle({ services, artifact, request: { signal }, query: { offset, search } }) {
      const file = { path: await localPathOf(services, artifact), fileName: artifact.fileName };
      const bounds = { maxCharacters: 400_000, contextCharacters: 2000 };
      return services.workers.run("searchText", { ...file, ...bounds, offset, search }, { signal });
    },
  }),
  viewRoute({
    name: "archive",
    summary: "The entries of a ZIP archive",
    query: z.object({ offset, limit: limit(1000, 500), search: z.string().max(500).optional() }),
    async handle({ services, artifact, query: { offset, limit, search } }) {
      return services.workers.run("listArchive", {
        path: await localPathOf(services, artifact),
        offset,
        limit,
        search,
      });
    },
  }),
  viewRoute({
    name: "docx",
    summary: "Answers 204 when a Word document is whole and safe to unpack",
    async handle({ services, artifact }) {
      await services.workers.run("checkDocx", { path: await localPathOf(services, artifact) });
    },
  }),
  viewRoute({
    name: "thumbnail",
    summary: `A raster image or a PDF's first page, scaled down to fit ${THUMBNAIL_PIXELS} pixels`,
    produces: ["image/webp"],
    async handle({ services, artifact, request }) {
      const task = artifact.kind === "pdf" ? "drawFirstPage" : "makeThumbnail";
      if (task === "makeThumbnail" && !isRasterImage(artifact)) {
        throw new AppError("not_found", "Only PDFs and PNG, JPEG, GIF, WebP, AVIF and TIFF images have thumbnails.");
      }
      const thumbnail = await ensureRendition(services, artifact, {
        name: "thumbnail-1",
        make: ({ sourcePath, outputPath }) =>
          services.workers.run(task, { path: sourcePath, outputPath, size: THUMBNAIL_PIXELS }),
      });
      return serveRendition(services, request, thumbnail, "image/webp");
    },
  }),
];
