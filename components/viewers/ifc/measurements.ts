import type { Vector3 } from "three";
import type { Stage } from "./stage";

/** `to` is missing until the second click. */
export type Measurement = { from: Vector3; to?: Vector3 };

const METRES_PER_FOOT = 0.3048;
const COLOUR = "#c2410c";

/** In feet where the file is drawn in feet or inches, and otherwise in metres. */
export function formatDistance(metres: number, lengthUnit = ""): string {
  return /FOOT|FEET|INCH/.test(lengthUnit) ? `${(metres / METRES_PER_FOOT).toFixed(2)} ft` : `${metres.toFixed(3)} m`;
}

/** Draws on a flat canvas over the stage, so that no wall hides a measurement. */
export function drawMeasurements(
  canvas: HTMLCanvasElement,
  stage: Stage,
  measurements: Measurement[],
  lengthUnit?: string,
) {
  const { width, height } = stage.renderer.domElement;
  Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  if (!context) return;
  context.scale(stage.renderer.getPixelRatio(), stage.renderer.getPixelRatio());
  context.font = `600 12px ${getComputedStyle(canvas).fontFamily}`;
  context.textAlign = "center";
  context.textBaseline = "middle";

  for (const { from, to } of measurements) {
    const start = stage.project(from);
    const end = stage.project(to ?? from);
    if (!start || !end) continue;
    const path = new Path2D(`M${start.x} ${start.y}L${end.x} ${end.y}`);
    for (const { x, y } of [start, end]) {
      path.moveTo(x + 2, y);
      path.arc(x, y, 2, 0, 2 * Math.PI);
    }
    Object.assign(context, { strokeStyle: "white", lineWidth: 5 }).stroke(path);
    Object.assign(context, { strokeStyle: COLOUR, lineWidth: 2.5 }).stroke(path);
    if (to)
      drawLabel(
        context,
        formatDistance(from.distanceTo(to), lengthUnit),
        (start.x + end.x) / 2,
        (start.y + end.y) / 2 - 14,
      );
  }
}

function drawLabel(context: CanvasRenderingContext2D, text: string, x: number, y: number) {
  const width = context.measureText(text).width + 12;
  context.beginPath();
  context.roundRect(x - width / 2, y - 10, width, 20, 6);
  context.fillStyle = COLOUR;
  context.fill();
  context.fillStyle = "white";
  context.fillText(text, x, y + 0.5);
}
