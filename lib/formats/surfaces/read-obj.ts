import { GeometryBuilder } from "../mesh/geometry";
import { damaged, unreadable } from "../mesh/limits";
import type { Mesh } from "../mesh/mesh";
import { NumberList } from "../mesh/numbers";
import { parseNumber, Scanner } from "../mesh/scanner";
import { shape } from "../mesh/shapes";

const elements = new Map([
  ["f", { shape: shape.polygon, fewest: 3 }],
  ["l", { shape: shape.polyline, fewest: 2 }],
  ["p", { shape: shape.points, fewest: 1 }],
]);

function readStatement(scanner: Scanner): string[] {
  const lines = [scanner.line()];
  while (lines.at(-1)!.endsWith("\\")) lines.push(lines.pop()!.slice(0, -1), scanner.line());
  return lines.join(" ").split("#", 1)[0]!.trim().split(/\s+/);
}

/** Wavefront OBJ. Materials and textures are in other files, and are left out. */
export function readObj(bytes: Buffer): Mesh {
  const scanner = new Scanner(bytes);
  const builder = new GeometryBuilder();
  const colors = new NumberList(Float32Array);
  while (scanner.remaining > 0) {
    const [keyword = "", ...words] = readStatement(scanner);
    const element = elements.get(keyword);
    if (keyword === "v") {
      if (words.length < 3) throw damaged("a vertex has fewer than three coordinates, as when a file is cut off");
      const numbers = words.map(parseNumber);
      builder.points.pushAll(numbers.slice(0, 3));
      if (numbers.length >= 6) colors.pushAll(numbers.slice(3, 6));
    } else if (element) {
      if (words.length < element.fewest) throw damaged("a face has too few corners, as when a file is cut off");
      // "7/2/3" is vertex 7; "-1" is the latest one.
      const numbers = words.map((word) => Number.parseInt(word, 10));
      builder.add(
        element.shape,
        numbers.map((number) => (number < 0 ? builder.nodeCount + number : number - 1)),
      );
    } else if (keyword === "o" || keyword === "g") builder.beginPart(words.join(" ").slice(0, 200));
  }
  if (builder.nodeCount === 0) throw unreadable("This file has no vertices, so it is not a Wavefront OBJ model.");
  const scale = colors.toArray().some((value) => value > 1) ? 1 : 255;
  const rgb =
    colors.length === builder.points.length ? Uint8Array.from(colors.toArray(), (value) => value * scale) : undefined;
  return builder.toMesh({ format: "obj", encoding: "Wavefront OBJ" }, rgb);
}
