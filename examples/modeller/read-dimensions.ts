import { metres, type Quantity, readQuantity } from "../read-quantity.ts";
import type { Dimensions } from "./design.ts";

const quantities = {
  diameter: { before: "diameter", after: "in diameter|diameter|across|wide", units: metres, min: 0.2, max: 50 },
  height: { before: "height", after: "tall|high|in height|height", units: metres, min: 0.2, max: 100 },
  length: { before: "length", after: "long", units: metres, min: 3, max: 100 },
  width: { before: "width", after: "wide", units: metres, min: 3, max: 100 },
  storeys: {
    before: "(?:storeys|stories|floors)(?=\\s*[=:])",
    after: "storeys?|stor(?:y|ies)|floors?",
    min: 1,
    max: 10,
  },
  storeyHeight: { before: "(?:storey|story|floor) height", units: metres, min: 2.5, max: 10 },
  wallThickness: { before: "thickness|walls?", after: "thick|walls?", units: metres, min: 0.002, max: 1 },
} satisfies Record<string, Quantity>;

/** The dimensions, or the question to ask when some are missing. */
export function readDimensions(params: Record<string, unknown>, text: string): Dimensions | { question: string } {
  const read = (name: keyof typeof quantities) => readQuantity(name, quantities[name], params, text);
  const shape = params.shape ?? (/building|house|office/i.test(text) ? "building" : "vessel");

  if (shape === "building") {
    const [length, width] = [read("length"), read("width")];
    if (!length || !width) return { question: "How long and how wide is the building? Say: 12 m long, 8 m wide." };
    const storeys = Math.round(read("storeys") ?? 2);
    return {
      shape,
      length,
      width,
      storeys,
      storeyHeight: read("storeyHeight") ?? 3,
      wallThickness: read("wallThickness") ?? 0.3,
    };
  }
  if (shape !== "vessel") throw new Error('shape must be "vessel" or "building".');
  const [diameter, height] = [read("diameter"), read("height")];
  if (!diameter || !height) return { question: "What size is the vessel? Say: diameter 2 m, height 4 m." };
  return { shape, diameter, height, wallThickness: read("wallThickness") ?? 0.1 };
}
