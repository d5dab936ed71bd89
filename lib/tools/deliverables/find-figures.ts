import { artifactIdIn } from "@/lib/artifacts/links/link-text";
import { localPathOf } from "@/lib/artifacts/open-artifact";
import { AppError, isAppError } from "@/lib/errors";
import { documentLimits } from "@/lib/formats/document/limits";
import type { PictureFile } from "@/lib/formats/document/read-picture";
import type { ToolContext } from "../define-tool";

async function findFigure(source: string, context: ToolContext): Promise<PictureFile> {
  const artifact = await context.input(source).catch((error) => {
    if (!isAppError(error, "not_found")) throw error;
    const named = artifactIdIn(source) ?? source.slice(0, 100);
    throw new AppError("not_found", `The figure ${named} does not exist, or you have no access to it.`);
  });
  if (artifact.sizeBytes > documentLimits.figureBytes) {
    const limit = `${documentLimits.figureBytes / 2 ** 20} MiB`;
    throw new AppError("limit_exceeded", `"${artifact.fileName}" is over the limit of ${limit} for a figure.`);
  }
  return { path: await localPathOf(context.services, artifact), fileName: artifact.fileName };
}

/** The artifacts that a Markdown text shows as images, by their address in it. Each joins the lineage. */
export async function findFigures(body: string, context: ToolContext) {
  const figures = new Map<string, PictureFile>();
  if (!body.includes("![")) return figures;
  const images = await context.services.workers.run("listImageSources", { body }, { signal: context.signal });
  const sources = images.filter((source) => /^artifact:/i.test(source) || artifactIdIn(source));
  if (sources.length > documentLimits.figures) {
    const message = `The document has ${sources.length} figures; the limit is ${documentLimits.figures}.`;
    throw new AppError("limit_exceeded", message);
  }
  for (const source of sources) figures.set(source, await findFigure(source, context));
  return figures;
}
