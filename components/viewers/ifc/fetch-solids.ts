import type { FragmentsModel } from "@thatopen/fragments";
import type { Solid } from "@/lib/formats/ifc/slice-solid";

const PRODUCTS_PER_BATCH = 100;

/** Copies of one shape share a `shapeId`. */
export type ProductSolid = Solid & { productId?: number; shapeId?: number };

/** The triangles of products, a batch at a time so that the page stays responsive. It ends early once `isStale`. */
export async function* fetchSolids(
  model: FragmentsModel,
  ids: number[],
  isStale: () => boolean,
): AsyncGenerator<ProductSolid> {
  for (let start = 0; start < ids.length && !isStale(); start += PRODUCTS_PER_BATCH) {
    const meshes = await model.getItemsGeometry(ids.slice(start, start + PRODUCTS_PER_BATCH));
    for (const { positions, indices, transform, localId, representationId } of meshes.flat()) {
      if (positions && indices) yield { positions, indices, transform, productId: localId, shapeId: representationId };
    }
  }
}
