import { AppError } from "@/lib/errors";
import type { IfcFile } from "./open-ifc";
import { referencesIn } from "./step-file";

const MAX_EXPANDED_SHAPES = 50_000_000;
const MAX_SHAPES_PER_PRODUCT = 2_000_000;
const MAX_DEPTH = 1500;

/** The entities through which a shape or a placement is built from others. */
const composites = new Set([
  "IFCPRODUCTDEFINITIONSHAPE",
  "IFCSHAPEREPRESENTATION",
  "IFCMAPPEDITEM",
  "IFCREPRESENTATIONMAP",
  "IFCBOOLEANRESULT",
  "IFCBOOLEANCLIPPINGRESULT",
  "IFCCSGSOLID",
  "IFCLOCALPLACEMENT",
]);

/** Refuses shapes that contain themselves, or that repeat each other until a few lines stand for billions of solids. */
export function checkGeometry({ step, productTypes }: IfcFile) {
  const sizes = new Map<number, number>();

  function sum(ids: number[], depth: number): number {
    let total = 0;
    for (const id of ids) total += expandedSize(id, depth);
    return total;
  }

  function expandedSize(id: number, depth: number): number {
    if (!composites.has(step.typeOf(id) ?? "")) return 1;
    if (depth > MAX_DEPTH) {
      throw new AppError(
        "unreadable_file",
        `This IFC file is damaged: #${id} is built from itself, or is nested over ${MAX_DEPTH} deep. Export it again.`,
      );
    }
    const size = sizes.get(id) ?? sum(referencesIn(step.entity(id)?.attributes), depth + 1);
    sizes.set(id, size);
    return size;
  }

  let total = 0;
  for (const { attributes } of step.all(...productTypes.keys())) {
    const size = sum(referencesIn(attributes.slice(5, 7)), 0);
    total += size;
    if (size > MAX_SHAPES_PER_PRODUCT || total > MAX_EXPANDED_SHAPES) {
      throw new AppError(
        "limit_exceeded",
        "This IFC file repeats its shapes too often to be drawn. Export it in parts.",
      );
    }
  }
}
