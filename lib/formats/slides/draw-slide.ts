import { readFile } from "node:fs/promises";
import { convertPptxToSvg } from "pptx-glimpse";
import sharp from "sharp";
import { AppError } from "@/lib/errors";
import { type Drawing, scaleToFit } from "../image/scale-to-fit";
import type { TaskContext } from "../tasks";

const MAX_MEMORY_BYTES = 3 * 2 ** 30;
/** The slide's own units are CSS pixels. */
const PIXELS_PER_POINT = 96 / 72;
const USUAL_POINTS = 18;

/** The renderer gives no size to bullets and to text of the usual size, and sharp would take a point for a pixel. */
const withTextSizes = (svg: string) =>
  svg
    .replace(
      /<tspan (?![^<>]*font-size)([^<>]*>[^<>]{1,8}<\/tspan><tspan x=[^<>]*?( font-size="[^"]*"))/g,
      "<tspan$2 $1",
    )
    .replaceAll(' xml:space="preserve">', ` font-size="${USUAL_POINTS}pt" xml:space="preserve">`)
    .replace(/ font-size="([\d.]+)pt"/g, (_, points) => ` font-size="${points * PIXELS_PER_POINT}"`);

/** Writes a picture of one slide of what `prepareSlides` wrote. `isPartial` says that something on it is not drawn. */
export async function drawSlide(
  { path, page, type = "png", ...drawing }: Drawing & { path: string; page: number },
  context: TaskContext,
) {
  context.limitMemory(MAX_MEMORY_BYTES);
  try {
    const options = { slides: [page], skipSystemFonts: true, textOutput: "text" as const };
    const { slides, diagnostics } = await convertPptxToSvg(await readFile(path), options);
    const svg = Buffer.from(withTextSizes(slides[0]?.svg ?? ""));
    // A large photograph is one attribute, longer than the SVG reader takes by default.
    const size = await sharp(svg, { unlimited: true }).metadata();
    const scale = scaleToFit(size, drawing);
    const [width, height] = [size.width, size.height].map((edge) => Math.max(1, Math.round(edge * scale)));
    const picture = sharp(svg, { unlimited: true }).resize(width, height, { fit: "fill" });
    await picture.flatten({ background: "white" }).toFormat(type).toFile(drawing.outputPath);
    return { width, height, isPartial: diagnostics.some(({ code }) => code.endsWith("-skipped")) };
  } catch (cause) {
    throw new AppError("unreadable_file", `Slide ${page} could not be drawn. Its text can still be read.`, { cause });
  }
}
