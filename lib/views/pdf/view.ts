import { renderedText } from "../file-text";
import type { View } from "../view";
import { pdfInspector } from "./inspector";
import { pdfPicture } from "./picture";

export const pdfView = {
  inspector: pdfInspector,
  picture: pdfPicture,
  text: (services, artifact) =>
    renderedText(services, artifact, {
      name: "pdf-text-0",
      make: ({ sourcePath: path, outputPath, onProgress }) =>
        services.workers.run("writePdfText", { path, outputPath }, { onProgress }),
    }),
  thumbnail: ({ workers }, _artifact, { size, ...file }) =>
    workers.run("drawPdfPage", { ...file, page: 1, width: size, height: size, type: "webp" }),
} satisfies View;
