import type { CameraPreset, CutRequest } from "@/lib/contract/camera";
import { changeColors, type IfcSummary, isInFeet, SELECTION_COLOR } from "@/lib/contract/ifc";
import { AppError } from "@/lib/errors";
import { boundsOf } from "../mesh/geometry";
import { orientationOf } from "../picture/camera-presets";
import { chooseCut } from "../picture/choose-cut";
import { toRgb } from "../picture/color-maps";
import { type PictureFile, writePicture, writeThumbnail } from "../picture/write-picture";
import { buildingLayers, type Shown } from "./building-layers";
import { chooseStorey, idsOfGlobalIds, idsOfTypes, isAir, listPlaced } from "./choose-products";
import { compareVersions } from "./compare-ifc";
import { isDeep, isGround, PALE, type Placed, planHeightOf, planLook, roomLabels } from "./floor-plan";
import { describeChanges, earlierLayers } from "./show-changes";
import { type IfcFiles, MAX_DRAWN_TRIANGLES, readSolids } from "./solids";

export type IfcViewRequest = {
  storey?: string;
  types?: string[];
  highlight?: string[];
  clip?: CutRequest;
  camera?: CameraPreset;
  plan?: boolean;
  minus?: IfcFiles & { fileName: string };
};

const OUTLINE_STRENGTH = 0.6;

async function openDrawable({ indexPath, solidsPath }: IfcFiles) {
  const solids = await readSolids(solidsPath);
  if (!solids.isDrawable) {
    const limit = MAX_DRAWN_TRIANGLES.toLocaleString("en-US");
    throw new AppError(
      "limit_exceeded",
      `This model has more than ${limit} triangles, too many for a picture. Export it in parts.`,
    );
  }
  const placed = listPlaced(indexPath, solids.shapeOf);
  return { solids, placed, isBuilt: (product: Placed) => !isAir(product) || placed.every(isAir) };
}

export async function drawIfcThumbnail(input: IfcFiles & { outputPath: string; size: number }) {
  const { solids, placed, isBuilt } = await openDrawable(input);
  const layers = buildingLayers(solids, placed.filter(isBuilt));
  await writeThumbnail({ layers, orientation: orientationOf("Isometric"), outlineStrength: 0.4 }, input);
}

/** The picture of `render_view`, and the facts that it shows. */
export async function drawIfc(
  input: IfcFiles & IfcViewRequest & PictureFile & { fileName: string; summary: IfcSummary },
) {
  const { indexPath, summary, plan } = input;
  const { solids, placed, isBuilt } = await openDrawable(input);
  const storey = plan || input.storey !== undefined ? chooseStorey(summary, placed, input.storey) : undefined;
  const inStorey = placed.filter((product) => storey === undefined || product.storey === storey);
  const typed = input.types && idsOfTypes(indexPath, placed, input.types);
  const marked = input.highlight ? idsOfGlobalIds(indexPath, placed, input.highlight) : new Set<number>();
  if (inStorey.length === 0) throw new AppError("invalid_request", "This model has no shapes to draw.");

  const camera = input.camera ?? (plan ? "Top" : "Isometric");
  const request = input.clip ?? (plan ? { axis: "z", at: Number(planHeightOf(inStorey).toFixed(3)) } : undefined);
  const cut =
    request && chooseCut(request, boundsOf(inStorey.flatMap(({ shape }) => [...shape.min, ...shape.max])), camera);
  // A wall that rises through several storeys is listed in only one of them.
  const isCutThrough = ({ shape, type }: Placed) =>
    plan && cut && type !== "IfcSite" && shape.min[2] < cut.coordinate && shape.max[2] > cut.coordinate;
  const hasBuilding = inStorey.some((product) => !isGround(product));
  const isWanted = (product: Placed) => isBuilt(product) && !(plan && hasBuilding && isGround(product));
  const products = placed
    .filter((product) => storey === undefined || product.storey === storey || isCutThrough(product))
    .filter((product) => marked.has(product.shape.id) || (typed ? typed.ids.has(product.shape.id) : isWanted(product)));

  const comparison = input.minus && (await compareVersions({ now: input, before: input.minus }));
  const changeOf = new Map(comparison?.changes.map(({ id, change }) => [id, change]));
  const shown = products.map((product): Shown => {
    const { shape } = product;
    const change = changeOf.get(shape.id);
    const accent = marked.has(shape.id) ? SELECTION_COLOR : change && changeColors[change];
    const color = accent && toRgb(accent);
    if (color) return { shape, color, capColor: color, showsThrough: true, opacity: plan && isAir(product) ? 0.3 : 1 };
    return plan ? planLook(product) : { shape, color: comparison || marked.size > 0 ? PALE : undefined };
  });
  const clip = cut && { ...cut, position: cut.coordinate - solids.origin[cut.axis]! };
  const layers = buildingLayers(solids, shown, clip);
  if (comparison) layers.push(...earlierLayers(comparison, solids, storey, clip));

  const unseen = marked.intersection(solids.shapeOf).size - products.filter(({ shape }) => marked.has(shape.id)).length;
  const changes = comparison && describeChanges(comparison);
  const notes = [
    ...(changes?.notes ?? []),
    plan &&
      input.storey === undefined &&
      summary.storeys.length > 1 &&
      `This is the plan of "${storey}". Give \`storey\` for another.`,
    typed?.missing.length && `This model has no ${typed.missing.join(" and no ")}.`,
    unseen > 0 && `${unseen} of the highlighted elements are in another storey, and are not drawn.`,
    input.highlight && marked.isDisjointFrom(solids.shapeOf) && "The highlighted elements have no shapes.",
  ].filter((note) => typeof note === "string");

  const orientation = orientationOf(camera);
  if (plan && !input.camera && isDeep(products) && (input.width ?? Infinity) > (input.height ?? 0)) {
    // A long building is turned to lie along the picture. The axes show which way.
    Object.assign(orientation, { right: orientation.up, up: orientation.right.negate() });
  }
  const inFeet = isInFeet(summary.units.length);
  const caption = [
    plan && "Floor plan",
    storey,
    input.types?.join(", "),
    cut && `${cut.caption} m`,
    input.minus && `changes since ${input.minus.fileName}`,
  ];
  const rooms = plan ? inStorey.filter(({ type }) => type === "IfcSpace") : [];
  const swatches = changes?.swatches ?? [];
  if (input.highlight) swatches.push({ color: SELECTION_COLOR, label: `${input.highlight.length} marked` });
  const { size, unlabelled } = await writePicture(
    { layers, orientation, clip, outlineStrength: OUTLINE_STRENGTH },
    {
      title: input.fileName,
      caption: caption.filter(Boolean).join(" · "),
      swatches,
      length: inFeet ? { perUnit: 1 / 0.3048, unit: "ft" } : { perUnit: 1, unit: "m" },
      labels: roomLabels(solids, rooms, inFeet, orientation.right),
    },
    input,
  );
  if (unlabelled > 0) {
    notes.push(
      `${unlabelled} of the ${rooms.length} rooms have no space for their names. A greater \`width\` fits more.`,
    );
  }
  const label = [storey, plan ? "plan" : comparison ? "changes" : "view"].filter(Boolean).join(" ");
  return {
    label,
    ...size,
    storey,
    elements: products.length,
    ...changes?.facts,
    notes: notes.length > 0 ? notes : undefined,
  };
}
