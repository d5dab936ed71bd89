import type { CameraPreset, CutRequest } from "@/lib/contract/camera";
import type { Bounds, MeshPicture, Range } from "@/lib/contract/mesh";
import { AppError } from "@/lib/errors";
import { firstPreset, isYUp, orientationOf, presetFacing } from "../picture/camera-presets";
import { chooseCut } from "../picture/choose-cut";
import { groupColor } from "../picture/color-maps";
import type { Scene } from "../picture/draw-scene";
import { formatNumber } from "../picture/format-number";
import { aroundZero, describeLegend } from "../picture/legend";
import { type PictureFile, writePicture, writeThumbnail } from "../picture/write-picture";
import { deformedPositions, drawBody, type Frame, groupsOfFaces, toBody } from "./drawing";
import { checkStep, extremesOf, type Model, type ModelFile, openModel, rangeOf, readAll } from "./model";
import { createRegion, findBlocks } from "./regions";
import { initialSettings, type Settings, visibleScale, withVariable } from "./settings";
import { findVariable } from "./variables";
import { cutModel, readStep, readSurface } from "./view-tasks";

export type MeshViewRequest = {
  variable?: string;
  unit?: string;
  step?: number;
  blocks?: (string | number)[];
  clip?: CutRequest;
  scale?: number | "auto";
  range?: Range;
  camera?: CameraPreset;
  plan?: boolean;
};

function toScene(
  surface: MeshPicture,
  settings: Settings,
  frame: Frame,
  range: Range | undefined,
  camera: CameraPreset,
): Scene {
  const look = { surface, frame, range, colorMap: settings.colorMap };
  const body = toBody({ ...surface, groups: groupsOfFaces(surface) }, surface, settings);
  const section = frame.section && toBody(frame.section, surface, settings);
  const drawn = [
    ...drawBody("surface", body, deformedPositions(surface, frame), look),
    ...(section ? drawBody("section", section, section.positions, look) : []),
  ];
  return {
    layers: drawn.map((layer) => ({ ...layer, objects: layer.body?.groups, opacity: layer.role === "edge" ? 0.7 : 1 })),
    orientation: orientationOf(camera, isYUp(surface.summary)),
    clip: frame.clip,
    outlineStrength: 0.5,
  };
}

/** What the viewer first shows. The stored surface holds all that this needs. */
export async function drawMeshThumbnail(input: { surfacePath: string; outputPath: string; size: number }) {
  const surface = await readSurface(input.surfacePath);
  const settings = initialSettings(surface);
  await writeThumbnail(
    toScene(
      surface,
      settings,
      { ...settings, ...surface, range: surface.range },
      surface.range,
      firstPreset(surface.summary),
    ),
    input,
  );
}

function chooseVariable(model: Model, name: string | undefined) {
  const isOwn = model.variables.all.some((variable) => variable.name === name);
  if (name === undefined || (/^(blocks?|none)$/i.test(name) && !isOwn)) {
    if (model.difference) throw new AppError("invalid_request", "`minus` needs a variable that both runs have.");
    return undefined;
  }
  const variable = findVariable(model.variables, name);
  if (variable.location !== "global") return variable;
  throw new AppError(
    "invalid_request",
    `"${variable.name}" is one number for the whole mesh. Plot it with generate_chart.`,
  );
}

/** A plan of a mesh is a cut across its upright axis, seen from above. */
function chooseViewpoint({ summary }: MeshPicture, bounds: Bounds, { clip, plan, camera }: MeshViewRequest) {
  const yIsUp = isYUp(summary);
  const upright = yIsUp ? 1 : 2;
  const hasHeight = bounds.max[upright] > bounds.min[upright];
  const request = clip ?? (plan && hasHeight ? { axis: yIsUp ? "y" : "z" } : undefined);
  const preset =
    camera ?? (plan ? presetFacing(request ? "xyz".indexOf(request.axis) : upright, yIsUp) : firstPreset(summary));
  return { camera: preset, cut: request && chooseCut(request, bounds, preset, yIsUp) };
}

/** The picture of `render_view`, and the facts that it shows. */
export async function drawMesh(input: ModelFile & MeshViewRequest & PictureFile & { surfacePath: string }) {
  const [model, surface] = [await openModel(input), await readSurface(input.surfacePath)];
  const { summary } = surface;
  const first = initialSettings(surface);
  const variable = chooseVariable(model, input.variable ?? first.variable?.name);
  const step = checkStep(model, input.step);
  const blocks = input.blocks?.flatMap((block) => findBlocks(model, block));
  const region = blocks && createRegion(model, blocks);
  const isShown = (group: number) => !blocks || blocks.some(({ id }) => id === summary.groups[group]!.id);
  const shown = new Set([...first.shown].filter((group) => summary.groups[group]!.kind === "block" && isShown(group)));
  const colorMap = model.difference ? "Cool to warm" : first.colorMap;
  const settings: Settings = { ...first, ...withVariable(summary, shown, variable), colorMap };

  const notes = [...(model.difference?.notes(step) ?? []), ...(model.piece ? [model.piece] : [])];
  if (input.scale && !first.deform) notes.push("This file has no displacements, so `scale` changes nothing.");
  const query = { step, variable: variable?.name, deform: input.scale === 0 ? undefined : first.deform };
  const values = readStep(model, surface, query);
  const scale = input.scale === "auto" ? visibleScale(values.displacements) : (input.scale ?? 1);
  const { camera, cut } = chooseViewpoint(surface, region?.bounds() ?? summary.bounds, input);
  const clip = cut && { ...cut, position: (cut.coordinate - summary.origin[cut.axis]!) / summary.size };
  const section = clip && summary.hasSolids ? cutModel(model, { ...query, ...clip, scale }) : undefined;

  const inBlocks = region && variable && ["nodal", "element"].includes(variable.location);
  const range = inBlocks
    ? rangeOf(extremesOf(region.restrict(readAll(model, variable, step), variable.location)))
    : values.range;
  const colorRange = input.range ?? (range && model.difference ? aroundZero(range) : range);
  if (range && input.range && (range.min < input.range.min || range.max > input.range.max)) {
    notes.push("Values outside the given `range` have the colour of its nearer end.");
  }
  const outside = !clip && !blocks && summary.hasSolids && values.values && rangeOf(extremesOf(values.values));
  if (range && outside && outside.max - outside.min < (range.max - range.min) / 2) {
    const [low, high] = [outside.min, outside.max].map((value) => formatNumber(value, 4));
    notes.push(`The surface shows only ${low} to ${high}. The rest of the range lies inside, where \`clip\` shows it.`);
  }
  const legend = variable && describeLegend(variable, colorRange, colorMap);
  if (legend)
    legend.title = [model.difference && "Difference in", legend.title, input.unit && `(${input.unit})`]
      .filter(Boolean)
      .join(" ");
  const time = model.times[step];
  const isTimed = model.times.length > 1 || Boolean(time);
  const extent = summary.bounds.max.map((high, axis) => formatNumber(high - summary.bounds.min[axis]!, 4)).join(" × ");
  const caption = [
    isTimed && `Time ${formatNumber(time)}, step ${step}`,
    values.displacements && `deformed × ${formatNumber(scale)}`,
    cut?.caption,
    blocks && `only ${[...new Set(blocks.map(({ id, name }) => name || `block ${id}`))].join(", ")}`,
    !isTimed && `size ${extent} ${summary.lengthUnit ?? ""}`,
  ];
  const swatches = [...shown].map((group) => {
    const { id, name } = summary.groups[group]!;
    return { color: groupColor("block", group), label: name || `Block ${id}` };
  });

  const scene = toScene(surface, settings, { ...values, step, variable, scale, clip, section }, colorRange, camera);
  // The shells of a simulation are hollow, even where they enclose something.
  const isPart = !variable && !summary.hasSolids && model.format !== "exodus";
  const skin = scene.layers.find(({ primitives }) => primitives.size === 3);
  if (clip && isPart && skin) scene.layers.unshift((await import("./close-cut")).closeCut(model, skin, clip));

  const { size } = await writePicture(
    scene,
    {
      title: input.minus ? `${input.fileName} − ${input.minus.fileName}` : input.fileName,
      caption: caption.filter(Boolean).join(" · "),
      legend,
      swatches: swatches.length > 1 && !surface.colors ? swatches : [],
      length: { perUnit: summary.size, unit: summary.lengthUnit },
    },
    input,
  );
  const label = `${variable?.name ?? "view"}${model.difference ? " difference" : ""}`;
  const facts = { variable: variable?.name, step, time, range, scale: values.displacements && scale };
  return { label, ...size, ...facts, notes: notes.length > 0 ? notes : undefined };
}
