import type { IfcSummary } from "@/lib/contract/ifc";
import { AppError } from "@/lib/errors";
import type { Placed } from "./floor-plan";
import { findElements } from "./ifc-index";
import type { ProductShape } from "./solids";

const MAX_LISTED = 40;

/** Rooms and zones are volumes of air, which would veil the building. */
export const isAir = ({ type }: Placed) => /^Ifc(Space|SpatialZone|ExternalSpatialElement)$/.test(type);

export function listPlaced(indexPath: string, shapeOf: Map<number, ProductShape>): Placed[] {
  const placed = findElements(indexPath, {}).flatMap(({ id, globalId, type, name, longName, storey }) => {
    const shape = shapeOf.get(id);
    return shape ? [{ globalId, type, name, longName, storey, shape }] : [];
  });
  return [...placed];
}

const refuse = (what: string, known: (string | null)[]) =>
  new AppError(
    "invalid_request",
    `This model has no shapes ${what}. It has ${known.slice(0, MAX_LISTED).join(", ") || "none"}.`,
  );

/** The name of the storey with this name or GlobalId. Without one, the ground floor: the nearest to level 0 with walls. */
export function chooseStorey({ storeys }: IfcSummary, placed: Placed[], wanted?: string): string | undefined {
  const used = storeys.filter(({ name }) => name !== null && placed.some(({ storey }) => storey === name));
  if (wanted === undefined) {
    const walled = used.filter(({ name }) =>
      placed.some(({ storey, type }) => storey === name && /^Ifc(Wall|Space)/.test(type)),
    );
    const byNearness = (walled.length > 0 ? walled : used).toSorted(
      (a, b) => Math.abs(a.elevation ?? 0) - Math.abs(b.elevation ?? 0),
    );
    return byNearness[0]?.name ?? undefined;
  }
  const found = used.find(
    ({ name, globalId }) => globalId === wanted || name?.trim().toLowerCase() === wanted.trim().toLowerCase(),
  );
  if (!found)
    throw refuse(
      `in a storey "${wanted}"`,
      used.map(({ name }) => name),
    );
  return found.name!;
}

/** Products with their parts: a stair or a curtain wall often has no shape but theirs. */
function withParts(indexPath: string, ids: number[]): Set<number> {
  const children = Map.groupBy(
    findElements(indexPath, {}).map(({ id, parentId }) => ({ id, parentId })),
    ({ parentId }) => parentId,
  );
  const found = new Set(ids);
  for (const id of found) for (const child of children.get(id) ?? []) found.add(child.id);
  return found;
}

/** Subtypes match too, and "Wall" stands for IfcWall. A room does not bring its furniture. */
export function idsOfTypes(indexPath: string, placed: Placed[], types: string[]) {
  const drawn = new Set(placed.map(({ shape }) => shape.id));
  const matches = types.map((type) => [
    ...findElements(indexPath, { type: type.trim().replace(/^(ifc)?/i, "Ifc") }).map(({ id }) => id),
  ]);
  const ids = new Set([
    ...matches.flat(),
    ...withParts(
      indexPath,
      matches.flat().filter((id) => !drawn.has(id)),
    ),
  ]);
  if (ids.isDisjointFrom(drawn))
    throw refuse(`of the type ${types.join(" or ")}`, [...new Set(placed.map(({ type }) => type))]);
  return { ids, missing: types.filter((_, at) => matches[at]!.length === 0) };
}

export function idsOfGlobalIds(indexPath: string, placed: Placed[], globalIds: string[]): Set<number> {
  const drawn = new Set(placed.map(({ shape }) => shape.id));
  const ids = globalIds.flatMap((globalId) => {
    const found = [...findElements(indexPath, { globalId })];
    if (found.length === 0)
      throw new AppError("invalid_request", `No element of this model has the GlobalId "${globalId}".`);
    return found.map(({ id }) => id);
  });
  return new Set([
    ...ids,
    ...withParts(
      indexPath,
      ids.filter((id) => !drawn.has(id)),
    ),
  ]);
}
