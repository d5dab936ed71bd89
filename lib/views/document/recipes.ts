import type { Artifact } from "@/lib/artifacts/artifact";
import type { RenditionRecipe } from "@/lib/artifacts/renditions";
import { formatOf } from "@/lib/contract/format-of";
import { AppError } from "@/lib/errors";
import type { DocumentType } from "@/lib/formats/office/open-document";
import type { DocumentSummary } from "@/lib/formats/office/write-document-text";
import type { Services } from "@/lib/platform/services";
import type { TextRecipe } from "../reading/open-reading";

/** All that a reading depends on besides the bytes. */
function optionsOf({ config }: Services, artifact: Artifact) {
  const format = formatOf(artifact);
  if (format?.view !== "document") throw new AppError("not_found", "This file is not a document.");
  const type = format.name as DocumentType;
  const encoding = artifact.body === "text" ? "utf-8" : artifact.reading?.encoding;
  return { type, encoding, ocrLanguages: type === "email" ? config.Ocr__LanguageFiles : [] };
}

export const documentTextRecipe: TextRecipe<DocumentSummary> = (services, artifact) => {
  const options = optionsOf(services, artifact);
  return {
    name: "document-text-2",
    options,
    make: ({ sourcePath: path, outputPath }) =>
      services.workers.run("writeDocumentText", { ...options, path, outputPath }),
  };
};

/** Figures are numbered as the text numbers them, so the two recipes' versions rise together. */
export function embeddedFilesRecipe(services: Services, artifact: Artifact): RenditionRecipe<unknown> {
  const options = optionsOf(services, artifact);
  return {
    name: "document-files-2",
    options,
    make: ({ sourcePath: path, outputPath }) =>
      services.workers.run("writeEmbeddedFiles", { ...options, path, outputPath }),
  };
}

/** An ODP's slides as a PDF, or a PPTX in the form that its renderer takes. */
export function slidesRecipe(services: Services, artifact: Artifact): RenditionRecipe<unknown> {
  const type = optionsOf(services, artifact).type === "odp" ? "odp" : "pptx";
  return {
    name: "slides-2",
    options: { type },
    make: ({ sourcePath: path, outputPath }) =>
      services.workers.run(type === "odp" ? "drawOdpSlides" : "prepareSlides", { path, outputPath }),
  };
}
