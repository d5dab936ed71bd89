import { Box3, Line3, Triangle, Vector3 } from "three";
import type { IfcElement } from "@/lib/contract/ifc";
import { boundsOf } from "../mesh/geometry";
import { toRgb } from "../picture/color-maps";
import type { Label } from "../picture/draw-labels";
import { type Shown, sliceProduct } from "./building-layers";
import type { IfcSolids, ProductShape } from "./solids";

export type Placed = Pick<IfcElement, "globalId" | "type" | "name" | "longName" | "storey"> & { shape: ProductShape };

/** Through windows and doors, and above most furniture. */
const CUT_ABOVE_FLOOR_METRES = 1.2;
const GRID = 15;

/**
 * The height at which a plan cuts these products. It goes by where rooms, doors or walls begin, because a storey's
 * own elevation leaves out how high the site lies.
 */
export function planHeightOf(products: Placed[]): number {
  const standing = [/^IfcSpace$/, /^IfcDoor/, /^Ifc(Wall|Column)/]
    .map((types) => products.filter(({ type }) => types.test(type)))
    .find((found) => found.length > 0);
  const shapes = (standing ?? products).map(({ shape }) => shape);
  const median = (heights: number[]) => heights.sort((a, b) => a - b)[(heights.length - 1) >> 1]!;
  const [floor, top] = [median(shapes.map(({ min }) => min[2])), median(shapes.map(({ max }) => max[2]))];
  return top > floor + CUT_ABOVE_FLOOR_METRES ? floor + CUT_ABOVE_FLOOR_METRES : (floor + top) / 2;
}

/** The point of a room's floor that is farthest from its walls, which in an L-shaped room is not its centre. */
function findOpenSpot(floor: Triangle[], walls: Line3[], right: Vector3) {
  const box = new Box3().setFromPoints(walls.map(({ start }) => start));
  const [size, centre, nearest] = [box.getSize(new Vector3()), box.getCenter(new Vector3()), new Vector3()];
  const isInside = (point: Vector3) =>
    floor.some((part) => part.closestPointToPoint(point, nearest).distanceTo(point) < 1e-4);
  const spots = Array.from({ length: GRID ** 2 }, (_, cell) =>
    new Vector3(((cell % GRID) + 0.5) / GRID, (Math.floor(cell / GRID) + 0.5) / GRID, 0).multiply(size).add(box.min),
  )
    .filter(isInside)
    .map((at) => {
      const radius = walls.reduce(
        (least, wall) => Math.min(least, wall.closestPointToPoint(at, true, nearest).distanceTo(at)),
        Infinity,
      );
      return { at, radius, score: radius - 0.02 * at.distanceTo(centre) };
    });
  const [best] = spots.sort((a, b) => b.score - a.score);
  if (!best) return undefined;
  const fits = (half: number) => [-half, half].every((x) => isInside(best.at.clone().addScaledVector(right, x)));
  let half = best.radius;
  while (half < size.length() && fits(half + size.length() / 40)) half += size.length() / 40;
  return { at: best.at.toArray(), radius: best.radius, width: 2 * half };
}

/** Each room's name, number and floor area. `right` is the direction in which they are written. */
export function roomLabels(solids: IfcSolids, rooms: Placed[], inFeet: boolean, right: Vector3): Label[] {
  return rooms.flatMap(({ name, longName, shape }) => {
    // Just above the floor, since a room under a roof narrows towards the cut.
    const slices = sliceProduct(solids, shape, { axis: 2, position: shape.min[2] + 0.02 - solids.origin[2] });
    const [fill, outline] = [slices.flatMap((slice) => slice.fill), slices.flatMap((slice) => slice.outline)];
    const floor = fill
      .flatMap((a, at) => (at % 3 ? [] : new Triangle(a, fill[at + 1], fill[at + 2])))
      .filter((part) => part.getArea() > 0);
    const spot = findOpenSpot(
      floor,
      outline.flatMap((start, at) => (at % 2 ? [] : new Line3(start, outline[at + 1]))),
      right,
    );
    if (!spot) return [];
    const area = floor.reduce((sum, part) => sum + part.getArea(), 0);
    const size = inFeet ? `${Math.round(area / 0.3048 ** 2)} ft²` : `${area.toFixed(1)} m²`;
    const lines =
      longName && name && longName !== name ? [longName, `${name} · ${size}`] : [longName || name || "Room", size];
    return [{ ...spot, lines }];
  });
}

export const PALE = toRgb("#dfe2e0");
const [PAPER, OPENING] = [toRgb("#f5f5f2"), toRgb("#c3d9e8")];

/** The ground would frame a plan far too wide. */
export const isGround = ({ type }: Placed) => /^Ifc(Site|GeographicElement)$/.test(type);

/** A plan is pale, so that cut walls and names stand out. */
export function planLook({ type, shape }: Placed): Shown {
  const isStructure = /^Ifc(Wall|Column|Slab|Beam|Footing|Pile|Roof|Chimney|BuildingElementPart)/.test(type);
  const isOpening = /^Ifc(Door|Window|Plate|CurtainWall)/.test(type);
  const color = isOpening ? OPENING : /^Ifc(Slab|Covering|Site)/.test(type) ? PAPER : PALE;
  return { shape, color, capColor: isStructure ? undefined : color };
}

/** Whether the products' plan is much deeper than it is wide. */
export function isDeep(products: Placed[]): boolean {
  const { min, max } = boundsOf(products.flatMap(({ shape }) => [...shape.min, ...shape.max]));
  return max[1] - min[1] > 1.5 * (max[0] - min[0]);
}
