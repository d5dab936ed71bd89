import { changeColors, countChanges } from "@/lib/contract/ifc";
import { toRgb } from "../picture/color-maps";
import type { SceneLayer } from "../picture/draw-layer";
import type { Clip } from "../picture/layer";
import { buildingLayers } from "./building-layers";
import type { compareVersions } from "./compare-ifc";
import type { IfcSolids } from "./solids";

type Comparison = Awaited<ReturnType<typeof compareVersions>>;

const MAX_LISTED_CHANGES = 25;

/** What was removed, and faintly what was moved, where they stood. They are placed among the later version's `solids`. */
export function earlierLayers(
  { earlierSolids: earlier, ghosts }: Comparison,
  { origin }: IfcSolids,
  storey?: string,
  clip?: Clip,
): SceneLayer[] {
  if (!earlier.isDrawable) return [];
  const positions = earlier.positions.map((value, at) => value + earlier.origin[at % 3]! - origin[at % 3]!);
  const gone = ghosts
    .filter((ghost) => (storey === undefined || ghost.storey === storey) && ghost.type !== "IfcSpace")
    .map(({ change, shape }) => {
      const color = toRgb(changeColors[change]);
      const look = change === "removed" ? { showsThrough: true } : { opacity: 0.3 };
      return { shape, color, capColor: color, ...look };
    });
  return buildingLayers({ ...earlier, origin, positions }, gone, clip);
}

/** The picture's key, and what the tool says of the changes. */
export function describeChanges({ changes, notes }: Comparison) {
  const counts = countChanges(changes);
  const more = `Only the first ${MAX_LISTED_CHANGES} changes are listed. Compare the tables with query_data for all.`;
  return {
    swatches: counts.map(({ change, count }) => ({ color: changeColors[change], label: `${count} ${change}` })),
    notes: changes.length > MAX_LISTED_CHANGES ? [...notes, more] : notes,
    facts: {
      changeCounts: Object.fromEntries(counts.map(({ change, count }) => [change, count])),
      changes: changes.slice(0, MAX_LISTED_CHANGES).map(({ id: _, ...change }) => change),
    },
  };
}
