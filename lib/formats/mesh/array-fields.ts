import { checkCount, damaged, limits } from "./limits";
import { type Field, once } from "./mesh";
import type { Numbers } from "./numbers";
import { quote } from "./scanner";

/** Values for the `count` nodes or elements from `first` on, with their components interleaved. */
export type DataArray = {
  name: string;
  location: "nodal" | "element";
  components: number;
  labels?: (string | undefined)[];
  first: number;
  count: number;
  values(): Numbers;
};

function checkedValues({ name, count, components, values }: DataArray): Numbers {
  const found = values();
  if (found.length < count * components) throw damaged(`its array ${quote(name)} is too short for the mesh`);
  return found;
}

/** A field for each component. Arrays of one name that cover different pieces of the mesh are joined. */
export function arrayFields(arrays: DataArray[]): Field[] {
  const repeats = new Map<string, number>();
  const joined = Map.groupBy(arrays, ({ name, location, components, first }) => {
    const key = `${location} ${components} ${name}`;
    const repeat = repeats.get(`${first} ${key}`) ?? 0;
    repeats.set(`${first} ${key}`, repeat + 1);
    return `${repeat} ${key}`;
  });
  let total = 0;
  return [...joined.values()].flatMap((pieces) => {
    const { name, location, components, labels } = pieces[0]!;
    total = checkCount(total + components, limits.variables, "variables");
    const loaded = once(() => pieces.map(checkedValues));
    return Array.from(
      { length: components },
      (_, index): Field => ({
        name: name || "values",
        location,
        component: components > 1 ? { index, count: components, label: labels?.[index] } : undefined,
        read(_step, start, count) {
          const result = new Float64Array(count).fill(NaN);
          for (const [at, piece] of pieces.entries()) {
            const values = loaded()[at]!;
            const end = Math.min(start + count, piece.first + piece.count);
            for (let i = Math.max(start, piece.first); i < end; i++) {
              result[i - start] = values[(i - piece.first) * components + index]!;
            }
          }
          return result;
        },
      }),
    );
  });
}
