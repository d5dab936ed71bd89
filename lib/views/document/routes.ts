import { z } from "zod";
import { ensureRendition, localPathOfRendition, serveRendition } from "@/lib/artifacts/renditions";
import { AppError } from "@/lib/errors";
import { viewRoute } from "../view-route";
import { drawDocument } from "./picture";
import { documentTextRecipe, embeddedFilesRecipe } from "./recipes";

const PICTURE_PIXELS = 1600;

const number = z.coerce.number().int().min(1);

export const documentRoutes = [
  viewRoute({
    name: "docx",
    summary: "Answers 204 when a Word document is whole and safe to unpack",
    status: 204,
    async handle({ services, artifact }) {
      await ensureRendition(services, artifact, documentTextRecipe(services, artifact));
    },
  }),
  viewRoute({
    name: "document-picture",
    summary: "A document's embedded figure, or a slide",
    query: z.object({ figure: number.optional(), page: number.optional() }),
    produces: ["image/webp"],
    async handle({ services, artifact, request, query: { figure, page } }) {
      const text = documentTextRecipe(services, artifact);
      const which = figure ? { figure } : { page };
      const size = { width: PICTURE_PIXELS, height: PICTURE_PIXELS };
      const picture = await ensureRendition(services, artifact, {
        name: "document-picture-2",
        options: [text.name, text.options, which],
        make: ({ outputPath }) => drawDocument(services, artifact, { ...which, ...size, outputPath, type: "webp" }),
      });
      return serveRendition(services, request, picture, "image/webp");
    },
  }),
  viewRoute({
    name: "attachment",
    summary: "The bytes of an e-mail's attachment, counted from 1",
    query: z.object({ number }),
    produces: ["application/octet-stream"],
    async handle({ services, artifact, query }) {
      const { summary } = await ensureRendition(services, artifact, documentTextRecipe(services, artifact));
      if (!summary.attachments?.[query.number - 1]) throw new AppError("not_found", "There is no such attachment.");
      const files = await ensureRendition(services, artifact, embeddedFilesRecipe(services, artifact));
      const request = { path: await localPathOfRendition(services, files), name: `attachment-${query.number}` };
      const headers = {
        "Content-Type": "application/octet-stream",
        "Content-Disposition": "attachment",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "private, no-store",
      };
      return new Response(Buffer.from(await services.workers.run("readEmbeddedFile", request)), { headers });
    },
  }),
];
