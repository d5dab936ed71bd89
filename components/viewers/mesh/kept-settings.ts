import type { MeshPicture, Vector } from "@/lib/contract/mesh";
import { drawable } from "@/lib/contract/mesh-parts";
import { initialSettings, type Settings } from "@/lib/formats/mesh/settings";
import { type ColorMap, colorMaps } from "@/lib/formats/picture/color-maps";
import { decodeNumbers, decodeRuns, encodeRuns, type KeptView } from "../parts/use-kept-view";

const short = (value: number) => Number(value.toPrecision(9));

function encodeAll({ summary }: MeshPicture, settings: Settings): KeptView {
  const { step, variable, colorMap, range, deform, scale, shown, edges, clip, line, comparison } = settings;
  const coordinate = clip && short(summary.origin[clip.axis]! + clip.position * summary.size);
  return {
    variable: variable?.name ?? "",
    step: String(step),
    colors: colorMap,
    range: typeof range === "string" ? range : [range.min, range.max].map(short).join(),
    deform: deform ?? "",
    scale: String(scale),
    shown: encodeRuns(shown),
    edges: String(edges),
    clip: clip && `${clip.flipped ? "-" : ""}${"xyz"[clip.axis]}${coordinate}`,
    line: line && [...line.from, ...line.to].map(short).join(),
    compare: comparison?.otherId,
    as: comparison?.mode,
  };
}

/** The settings that differ from those with which the file first opens. */
export function encodeSettings(surface: MeshPicture, settings: Settings): KeptView {
  const first = encodeAll(surface, initialSettings(surface));
  const entries = Object.entries(encodeAll(surface, settings));
  return Object.fromEntries(entries.map(([name, value]) => [name, value === first[name] ? undefined : value]));
}

/** Whatever does not fit this file is left at its default. */
export function decodeSettings(surface: MeshPicture, view: KeptView): Settings {
  const { summary } = surface;
  const first = initialSettings(surface);
  const step = Number(view.step);
  const [min, max] = decodeNumbers(view.range, 2) ?? [];
  const [, flip, axisName = "", coordinate] = /^(-?)([xyz])(.+)$/.exec(view.clip ?? "") ?? [];
  const axis = "xyz".indexOf(axisName);
  const position = (Number(coordinate) - summary.origin[axis]!) / summary.size;
  const ends = decodeNumbers(view.line, 6);
  const named = <Item extends { name: string }>(items: Item[], name?: string) =>
    items.find((item) => item.name === name);
  return {
    variable: view.variable === "" ? undefined : (named(drawable(summary), view.variable) ?? first.variable),
    step: Number.isInteger(step) && step >= 0 && step < summary.times.length ? step : first.step,
    colorMap: Object.hasOwn(colorMaps, view.colors ?? "") ? (view.colors as ColorMap) : first.colorMap,
    range: min !== undefined && max !== undefined ? { min, max } : view.range === "all" ? "all" : first.range,
    deform: view.deform === "" ? undefined : (named(summary.vectors, view.deform)?.name ?? first.deform),
    scale: decodeNumbers(view.scale, 1)?.[0] ?? first.scale,
    shown: view.shown ? decodeRuns(view.shown, summary.groups.length) : first.shown,
    edges: view.edges ? view.edges === "true" : first.edges,
    clip: Number.isFinite(position) ? { axis, position, flipped: flip === "-" } : undefined,
    line: ends && { from: ends.slice(0, 3) as Vector, to: ends.slice(3) as Vector },
    comparison: /^[\da-f-]{36}$/.test(view.compare ?? "")
      ? { otherId: view.compare!, mode: view.as === "difference" ? "difference" : "beside" }
      : undefined,
  };
}
