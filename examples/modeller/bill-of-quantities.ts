import { type Design, type Dimensions, densities, volumeOf } from "./design.ts";

export const BILL_OF_QUANTITIES = "bill_of_quantities";

const rounded = (value: number) => Number(value.toPrecision(5));

export function billOfQuantities(dimensions: Dimensions, { elements }: Design) {
  const groups = Map.groupBy(elements, ({ type, material }) => `${type} ${material}`);
  const items = [...groups.values()].map((group) => ({
    type: group[0]?.type,
    material: group[0]?.material,
    count: group.length,
    volumeM3: rounded(group.reduce((sum, element) => sum + volumeOf(element), 0)),
    massKg: rounded(group.reduce((sum, element) => sum + volumeOf(element) * densities[element.material], 0)),
  }));
  return { dimensions, items, totalMassKg: rounded(items.reduce((sum, item) => sum + item.massKg, 0)) };
}
