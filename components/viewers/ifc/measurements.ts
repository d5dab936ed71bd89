import { isInFeet } from "@/lib/contract/ifc";
import type { Hit } from "./pick";
import type { Stage } from "./stage";

/** `to` is missing until the second click. */
export type Measurement = { from: Hit; to?: Hit };

const METRES_PER_FOOT = 0.3048;
const COLOUR = "#c2410c";

/** In feet where the file is drawn in feet or inches, and otherwise in metres. */
export function formatDistance(metres: number, lengthUnit?: string): string {
  return isInFeet(lengthUnit) ? `${(metres / METRES_PER_FOOT).toFixed(2)} ft` : `${metres.toFixed(3)} m`;
}

/** Draws on a flat canvas over the stage, so that no wall hides a measurement. `next` is what a click would take. */
export function drawMeasurements(
  canvas: HTMLCanvasElement,
  stage: Stage,
  { measurements, next, lengthUnit }: { measurements: Measurement[]; next?: Hit; lengthUnit?: string },
) {
  const { width, height } = stage.renderer.domElement;
  Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  if (!context) return;
  context.scale(stage.renderer.getPixelRatio(), stage.renderer.getPixelRatio());
  context.font = `600 12px ${getComputedStyle(canvas).fontFamily}`;
  context.textAlign = "center";
  context.textBaseline = "middle";

  const path = new Path2D();
  const labels: Parameters<typeof drawLabel>[] = [];
  /** A square for a corner, and a dot for any other point. */
  function mark({ point, isCorner }: Hit) {
    const at = stage.project(point);
    if (at && isCorner) path.rect(at.x - 5, at.y - 5, 10, 10);
    else if (at) path.roundRect(at.x - 2, at.y - 2, 4, 4, 2);
    return at;
  }
  if (next) mark(next);
  for (const { from, to = next ?? from } of measurements) {
    const [start, end] = [mark(from), mark(to)];
    if (!start || !end || to === from) continue;
    path.addPath(new Path2D(`M${start.x} ${start.y}L${end.x} ${end.y}`));
    const distance = formatDistance(from.point.distanceTo(to.point), lengthUnit);
    labels.push([context, distance, (start.x + end.x) / 2, (start.y + end.y) / 2 - 14]);
  }
  Object.assign(context, { strokeStyle: "white", lineWidth: 4.5 }).stroke(path);
  Object.assign(context, { strokeStyle: COLOUR, lineWidth: 2 }).stroke(path);
  for (const label of labels) drawLabel(...label);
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
