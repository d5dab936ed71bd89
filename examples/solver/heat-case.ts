import type { Dimensions } from "../modeller/design.ts";
import { type Quantity, readQuantity } from "../read-quantity.ts";
import type { Wall } from "./conduction.ts";
import type { Sweep } from "./write-exodus.ts";

const seconds = { "s|sec(?:ond)?s?": 1, "min(?:ute)?s?": 60, "h|hrs?|hours?": 3600, "d|days?": 86_400 };
const celsius = { units: { "(?:°|degrees)? ?c(?:elsius)?|°|degrees": 1 }, min: -273, max: 1500 };
const quantities = {
  insideTemperature: {
    before: "inside|liquid|fluid|oil|water|steam|(?:heat|cool)(?: it)?(?: to)?",
    after: "inside",
    ...celsius,
  },
  outsideTemperature: { before: "outside|ambient", after: "outside|ambient", ...celsius },
  durationSeconds: { before: "for|over|duration", units: seconds, min: 1, max: 1e8 },
} satisfies Record<string, Quantity>;

const grid = { across: 8, up: 24 };
const FILL_LEVEL = 0.6;

export type HeatCase = { wall: Wall; sweep: Sweep; durationSeconds: number };

/** The mesh leaves a quarter of the wall out, so that the gradient through it can be seen. */
export function heatCase(dimensions: Dimensions, params: Record<string, unknown>, text: string): HeatCase {
  const read = (name: keyof typeof quantities) => readQuantity(name, quantities[name], params, text);
  if (/\d ?(?:°|degrees)? ?(?:f|fahrenheit|k|kelvin)\b/i.test(text)) throw new Error("Give temperatures in °C.");
  const thickness = dimensions.wallThickness;

  if (dimensions.shape === "vessel") {
    const temperature = read("insideTemperature") ?? 300;
    const ambient = read("outsideTemperature") ?? 20;
    const innerRadius = dimensions.diameter / 2;
    const wall: Wall = {
      ...grid,
      innerRadius,
      thickness,
      height: dimensions.height,
      conductivity: 45,
      heatCapacity: 7850 * 480,
      initialTemperature: ambient,
      // Hot liquid up to the fill level, and its vapour above.
      inside: (z) => ({ temperature, film: z <= FILL_LEVEL * dimensions.height ? 1500 : 60 }),
      outside: { temperature: ambient, film: 25 },
    };
    const sweep: Sweep = Array.from({ length: 37 }, (_, station) => (depth) => {
      const angle = (station / 36) * 1.5 * Math.PI;
      return [(innerRadius + depth) * Math.cos(angle), (innerRadius + depth) * Math.sin(angle)];
    });
    return { wall, sweep, durationSeconds: read("durationSeconds") ?? 1800 };
  }

  const temperature = read("insideTemperature") ?? 20;
  const wall: Wall = {
    ...grid,
    innerRadius: Number.POSITIVE_INFINITY,
    thickness,
    height: dimensions.storeys * dimensions.storeyHeight,
    conductivity: 1.7,
    heatCapacity: 2400 * 880,
    initialTemperature: temperature,
    inside: () => ({ temperature, film: 8 }),
    outside: { temperature: read("outsideTemperature") ?? -10, film: 25 },
  };
  const corners = [
    { x: 1, y: 0 },
    { x: 1, y: 1 },
    { x: -1, y: 1 },
    { x: -1, y: -1 },
    { x: 0, y: -1 },
  ];
  const sweep: Sweep = corners.map(({ x, y }) => (depth) => [
    x * (dimensions.length / 2 - thickness + depth),
    y * (dimensions.width / 2 - thickness + depth),
  ]);
  return { wall, sweep, durationSeconds: read("durationSeconds") ?? 86_400 };
}
