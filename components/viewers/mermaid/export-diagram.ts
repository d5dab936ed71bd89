import { canvasToPng } from "../parts/export-file";
import { renderDiagram } from "./render-diagram";

const PNG_SCALE = 2;
/** Safari makes no larger canvas. */
const MAX_PNG_PIXELS = 4096 * 4096;
const MAX_PNG_SIDE = 16_384;

/** Always in the light theme, since it is going into a document. */
export async function exportDiagram(source: string, name: string, format: "svg" | "png"): Promise<File> {
  const { svg, width, height } = await renderDiagram(source, "light");
  const file = new File([new XMLSerializer().serializeToString(svg)], `${name}.svg`, { type: "image/svg+xml" });
  if (format === "svg") return file;

  const image = new Image();
  image.src = URL.createObjectURL(file);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));

  const scale = Math.min(
    PNG_SCALE,
    Math.sqrt(MAX_PNG_PIXELS / (width * height)),
    MAX_PNG_SIDE / Math.max(width, height),
  );
  const canvas = document.createElement("canvas");
  canvas.width = width * scale;
  canvas.height = height * scale;
  const context = canvas.getContext("2d");
  if (!context) throw new Error("The browser could not make a picture of this size.");
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvasToPng(canvas, `${name}.png`);
}
