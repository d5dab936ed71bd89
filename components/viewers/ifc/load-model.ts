import { type FragmentsModel, FragmentsModels, LodMode } from "@thatopen/fragments";
import { Box3, Group, MathUtils, Vector3 } from "three";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { Edges } from "./edges";
import { fetchSolids } from "./fetch-solids";
import { behindLines } from "./section";
import type { Stage } from "./stage";

export type LoadedModel = Awaited<ReturnType<typeof prepare>>;

/** Past this many products, what is small and far away is simplified or left out. */
export const hasFullDetail = (drawnIds: number[]) => drawnIds.length <= 10_000;

/** Hands converted shapes to a worker, which lasts until `signal`. */
export async function loadModel(bytes: ArrayBuffer, stage: Stage, signal: AbortSignal): Promise<LoadedModel> {
  signal.throwIfAborted();
  const fragments = new FragmentsModels("/vendor/fragments/worker.mjs");
  fragments.models.materials.list.onItemSet.add(({ value }) => Object.assign(value, behindLines));
  redrawOnChanges(fragments, stage);
  try {
    const model = await fragments.load(bytes, { modelId: MathUtils.generateUUID(), camera: stage.camera });
    const loaded = await prepare(model, signal);
    signal.throwIfAborted();
    signal.addEventListener("abort", () => fragments.dispose());
    return loaded;
  } catch (error) {
    fragments.dispose();
    throw error;
  }
}

/**
 * Applies and draws each batch of changes that the worker sends. The library's `onViewUpdated` is too early for this:
 * the worker says that it has finished before it sends what was hidden, shown or highlighted.
 */
function redrawOnChanges({ models }: FragmentsModels, stage: Stage) {
  const { requests } = models;
  const enqueue = requests.add.bind(requests);
  requests.add = (batch) => {
    enqueue(batch);
    while (requests.arePending) models.update();
    stage.redraw();
  };
}

async function prepare(model: FragmentsModel, signal: AbortSignal) {
  model.frozen = true;
  model.graphicsQuality = 1;
  const drawnIds = await model.getItemsIdsWithGeometry();
  const boxes = await model.getBoxes(drawnIds);
  const spaces = await model.getItemsOfCategories([/^IFC(SPACE|SPATIALZONE|EXTERNALSPATIALELEMENT)$/]);

  const edges = new Edges();
  if (hasFullDetail(drawnIds)) {
    await model.setLodMode(LodMode.ALL_VISIBLE);
    await edges.trace(fetchSolids(model, drawnIds, () => signal.aborted));
  }
  return {
    model,
    /** Where the file's origin lies in the scene. */
    origin: new Vector3().fromArray(await model.getCoordinates()),
    boxes: new Map(drawnIds.map((id, index) => [id, boxes[index] ?? new Box3()])),
    spaceIds: Object.values(spaces).flat(),
    alignments: await loadAlignments(model),
    edges,
  };
}

/** The centre lines of roads and railways, in one colour in place of the library's five. */
async function loadAlignments(model: FragmentsModel): Promise<Group> {
  const alignments = new Group();
  const material = new LineMaterial({ color: 0x2f9e8b, linewidth: 2 });
  const drawnByLibrary = await model.getAlignments();
  drawnByLibrary.traverse((line) => line instanceof Line2 && alignments.add(new Line2(line.geometry, material)));
  return alignments;
}
