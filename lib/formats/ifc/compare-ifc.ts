import type { IfcChange, IfcComparison, IfcElement, IfcValue } from "@/lib/contract/ifc";
import { encodePacket } from "../mesh/packet";
import { findElements, listIfcProducts } from "./ifc-index";
import { formatValue, propertiesOf } from "./ifc-tables";
import { type IfcFiles, type ProductShape, piecesOf, readSolids } from "./solids";

/** Less than this is an exporter's round-off. */
const TOLERANCE_METRES = 0.001;
const MAX_DETAILS = 5;
const MAX_GHOST_TRIANGLES = 1_000_000;

type Version = IfcElement & { shape?: ProductShape };

async function readVersion({ indexPath, solidsPath }: IfcFiles) {
  const solids = await readSolids(solidsPath);
  const listed = new Set(listIfcProducts({ indexPath }).map(({ id }) => id));
  const repeats = new Map<string, number>();
  // Some exporters give one GlobalId to several elements. Those are paired in the file's order.
  const entries = findElements(indexPath, {})
    .filter(({ id }) => listed.has(id))
    .map((element): [string, Version] => {
      repeats.set(element.globalId, (repeats.get(element.globalId) ?? 0) + 1);
      return [
        `${element.globalId} ${repeats.get(element.globalId)}`,
        { ...element, shape: solids.shapeOf.get(element.id) },
      ];
    });
  return { solids, elements: new Map(entries) };
}

const isClose = (a: number, b: number, share: number) => Math.abs(a - b) <= share * Math.max(Math.abs(a), Math.abs(b));
const metres = (value: number) => Number(value.toFixed(3));

function compareShapes(now?: ProductShape, before?: ProductShape): { isMoved: boolean; detail: string } | undefined {
  if (!now || !before)
    return now === before ? undefined : { isMoved: false, detail: now ? "gained a shape" : "lost its shape" };
  const [low, high, centre] = (["min", "max", "centroid"] as const).map((key) =>
    now[key].map((value, axis) => value - before[key][axis]!),
  ) as [number[], number[], number[]];
  const isSmall = (shift: number[]) => shift.every((value) => Math.abs(value) < TOLERANCE_METRES);
  const isAsLarge = isClose(now.area, before.area, 1e-4) && isClose(now.volume ?? 0, before.volume ?? 0, 1e-4);
  if (isAsLarge && isSmall([...low, ...high])) return isSmall(centre) ? undefined : { isMoved: false, detail: "shape" };
  if (isAsLarge) {
    const isTurned = !isSmall(low.map((value, axis) => value - high[axis]!));
    return {
      isMoved: true,
      detail: `${isTurned ? "turned, and moved" : "moved"} by (${centre.map(metres).join(", ")}) m`,
    };
  }
  const [key, unit] = now.volume && before.volume ? (["volume", "m³"] as const) : (["area", "m²"] as const);
  return { isMoved: false, detail: `shape: ${key} ${metres(before[key]!)} → ${metres(now[key]!)} ${unit}` };
}

function factsOf(element: Version): Map<string, IfcValue> {
  const { type, name, typeName, storey, materials, description, tag } = element;
  const own = Object.entries({ class: type, name, type: typeName, storey, material: materials, description, tag });
  return new Map([
    ...own,
    ...propertiesOf(element)
      .values()
      .map(({ set, name, value }) => [`${set}.${name}`, value] as const),
  ]);
}

function compareFacts(now: Version, before: Version): string[] {
  const [ours, theirs] = [factsOf(now), factsOf(before)];
  const show = (value: IfcValue) =>
    formatValue(typeof value === "number" ? Number(value.toPrecision(7)) : value) || "none";
  return [...new Set([...ours.keys(), ...theirs.keys()])].flatMap((key) => {
    const [from, to] = [show(theirs.get(key) ?? null), show(ours.get(key) ?? null)];
    return from === to ? [] : [`${key}: ${from.slice(0, 60)} → ${to.slice(0, 60)}`];
  });
}

/** What was done to the model `before` to make `now`. Elements are paired by their GlobalIds. */
export async function compareVersions(files: { now: IfcFiles; before: IfcFiles }) {
  const [now, before] = [await readVersion(files.now), await readVersion(files.before)];
  const changes: IfcChange[] = [];
  /** The earlier shapes of what was removed or moved. */
  const ghosts: (Pick<IfcChange, "change" | "type" | "storey"> & { shape: ProductShape })[] = [];
  let pairs = 0;
  for (const key of new Set([...now.elements.keys(), ...before.elements.keys()])) {
    const [ours, theirs] = [now.elements.get(key), before.elements.get(key)];
    if (ours?.shape && theirs) pairs++;
    const shape = ours && theirs && compareShapes(ours.shape, theirs.shape);
    const details = ours && theirs ? [...(shape ? [shape.detail] : []), ...compareFacts(ours, theirs)] : [];
    if (ours && theirs && details.length === 0) continue;
    const change = !theirs ? "added" : !ours ? "removed" : shape?.isMoved ? "moved" : "changed";
    const { globalId, type, name, storey } = (ours ?? theirs)!;
    if (details.length > MAX_DETAILS) details.splice(MAX_DETAILS, Infinity, `and ${details.length - MAX_DETAILS} more`);
    changes.push({ change, id: ours?.id, globalId, type, name, storey, details });
    if (theirs?.shape && (change === "removed" || change === "moved"))
      ghosts.push({ change, type, storey: theirs.storey, shape: theirs.shape });
  }
  const unrelated = "These models share no element's GlobalId, so everything counts as added or removed.";
  return { changes, ghosts, earlierSolids: before.solids, notes: pairs === 0 && changes.length > 0 ? [unrelated] : [] };
}

/** The changes as a packet for the viewer, with the triangles of what is no longer there. */
export async function compareIfc(files: { now: IfcFiles; before: IfcFiles }) {
  const { changes, ghosts, earlierSolids: solids, notes } = await compareVersions(files);
  function cornersOf(wanted: string) {
    const pieces = ghosts.flatMap(({ change, type, shape }) =>
      change === wanted && type !== "IfcSpace" ? piecesOf(solids, shape) : [],
    );
    const count = pieces.reduce((sum, { indices }) => sum + indices.length, 0);
    if (!solids.isDrawable || count > 3 * MAX_GHOST_TRIANGLES) {
      notes.push(`The earlier shapes of what was ${wanted} are too many to draw.`);
      return new Float32Array();
    }
    const corners = pieces.values().flatMap(({ indices }) => indices);
    return Float32Array.from(corners.flatMap((index) => solids.positions.subarray(3 * index, 3 * index + 3)));
  }
  const comparison: IfcComparison = {
    changes,
    origin: solids.origin,
    removed: cornersOf("removed"),
    moved: cornersOf("moved"),
    notes,
  };
  return encodePacket(comparison);
}
