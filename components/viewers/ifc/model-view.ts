import { type FragmentsModel, RenderedFaces } from "@thatopen/fragments";
import { Box3, Color, type Group, type Plane, type Vector3 } from "three";
import type { CameraPreset } from "@/lib/contract/camera";
import { changeColors, type IfcComparison, SELECTION_COLOR } from "@/lib/contract/ifc";
import { EarlierShapes } from "./earlier-shapes";
import type { Edges } from "./edges";
import { fetchSolids } from "./fetch-solids";
import { hasFullDetail, type LoadedModel } from "./load-model";
import { Caps, type Cut, capOf, extentOf, planeOf } from "./section";
import type { Stage } from "./stage";

const SETTLE_MILLISECONDS = 150;

const tint = { color: new Color(SELECTION_COLOR), renderedFaces: RenderedFaces.TWO, opacity: 1, transparent: false };
const glow = { ...tint, opacity: 0.6, transparent: true, depthTest: false, depthWrite: false };
const faded = { ...tint, color: new Color(0xc9cecb), opacity: 0.12, transparent: true, depthWrite: false };

/** A loaded model on a stage. After `signal` it leaves the worker alone, since any call would start another. */
export class ModelView {
  readonly caps = new Caps();
  readonly stage: Stage;
  readonly model: FragmentsModel;
  /** The products that have a shape. */
  readonly drawnIds: number[];
  /** Rooms and zones: volumes of air, which would veil the building and catch every click. */
  readonly spaceIds: number[];
  private readonly signal: AbortSignal;
  private readonly boxes: Map<number, Box3>;
  private readonly alignments: Group;
  private readonly edges: Edges;
  private readonly origin: Vector3;
  private readonly earlierShapes = new EarlierShapes();
  private comparison?: IfcComparison;
  private visibleIds: number[] = [];
  private selection = { ids: [] as number[], showThrough: false };
  private capsTimer?: ReturnType<typeof setTimeout>;

  constructor(stage: Stage, { model, origin, boxes, spaceIds, alignments, edges }: LoadedModel, signal: AbortSignal) {
    this.stage = stage;
    this.model = model;
    this.boxes = boxes;
    this.drawnIds = [...boxes.keys()];
    this.spaceIds = spaceIds;
    this.alignments = alignments;
    this.edges = edges;
    this.origin = origin;
    this.signal = signal;

    stage.scene.add(model.object, this.caps, alignments, edges, this.earlierShapes);
    stage.extent.setFromObject(alignments);
    for (const box of boxes.values()) stage.extent.union(box);
    model.getClippingPlanesEvent = () => this.planes;
    if (!hasFullDetail(this.drawnIds)) this.followCamera();
  }

  async drawFirstPicture() {
    const hidden = this.hiddenAtFirst();
    this.fit({ preset: "Isometric", ids: this.drawnIds.filter((id) => !hidden.has(id)) });
    const drawn = new Promise((resolve) => this.model.onViewUpdated.add(resolve));
    await this.show(hidden, true);
    if (this.drawnIds.length > 0) await drawn;
    if (!this.isClosed) this.stage.draw();
  }

  get planes(): Plane[] {
    return this.stage.renderer.clippingPlanes;
  }

  private get isClosed() {
    return this.signal.aborted;
  }

  /** Spaces, unless the model has nothing else. */
  hiddenAtFirst(): Set<number> {
    const spaces = new Set(this.spaceIds);
    return this.drawnIds.every((id) => spaces.has(id)) ? new Set() : spaces;
  }

  async show(hidden: ReadonlySet<number>, showAlignments: boolean) {
    if (this.isClosed) return;
    this.visibleIds = this.drawnIds.filter((id) => !hidden.has(id));
    this.alignments.visible = showAlignments;
    this.edges.hideProducts(hidden);
    const hiddenIds = this.drawnIds.filter((id) => hidden.has(id));
    await Promise.all([this.model.setVisible(this.visibleIds, true), this.model.setVisible(hiddenIds, false)]);
    this.refresh();
    this.rebuildCaps();
  }

  /** With `showThrough`, they can be seen behind walls. */
  async select(ids: number[], { showThrough }: { showThrough: boolean }) {
    if (this.isClosed || ids.length + this.selection.ids.length === 0) return;
    this.selection = { ids, showThrough };
    await this.paint();
  }

  /** Colours what has changed, and fades the rest so that it hides none of that. */
  async compare(comparison: IfcComparison | undefined) {
    if (this.isClosed || comparison === this.comparison) return;
    this.comparison = comparison;
    this.earlierShapes.show(comparison, this.origin);
    this.stage.extent.expandByObject(this.earlierShapes);
    await this.paint();
  }

  cut(cuts: Cut[]) {
    this.stage.renderer.clippingPlanes = cuts.map((cut) => planeOf(cut, this.origin));
    this.refresh();
    this.rebuildCaps();
  }

  /** Fills the view with `ids`, or with all that is visible. */
  fit({ ids = this.visibleIds, preset }: { ids?: number[]; preset?: CameraPreset } = {}) {
    this.stage.fit(this.boxOf(ids), preset);
  }

  extentWithout(hidden: ReadonlySet<number>) {
    return extentOf(this.boxOf(this.drawnIds.filter((id) => !hidden.has(id))), this.origin);
  }

  /** Of the whole model, if `ids` have no shapes. */
  private boxOf(ids: number[]): Box3 {
    const box = ids.reduce((all, id) => all.union(this.boxes.get(id) ?? all), new Box3());
    return box.isEmpty() ? this.stage.extent : box;
  }

  private async paint() {
    const { ids, showThrough } = this.selection;
    const colors = new Map<number | undefined, string>(
      this.comparison?.changes.map(({ id, change }) => [id, changeColors[change]]),
    );
    for (const id of ids) colors.set(id, SELECTION_COLOR);
    this.caps.paint(colors);
    const compared = Map.groupBy(this.comparison ? this.drawnIds : [], (id) => colors.get(id));
    compared.delete(SELECTION_COLOR);
    await Promise.all([
      this.model.resetHighlight(),
      ...[...compared].map(([color, group]) =>
        this.model.highlight(group, color ? { ...tint, color: new Color(color) } : faded),
      ),
      ids.length > 0 && this.model.highlight(ids, showThrough ? glow : tint),
    ]);
    this.refresh();
    this.stage.redraw();
  }

  /** Unless it is frozen, a model asks its worker for news ten times a second for ever. Thawing it asks once. */
  private refresh() {
    if (this.isClosed) return;
    this.model.frozen = false;
    this.model.frozen = true;
  }

  private followCamera() {
    let timer: ReturnType<typeof setTimeout>;
    this.stage.controls.addEventListener("change", () => {
      clearTimeout(timer);
      timer = setTimeout(() => this.refresh(), SETTLE_MILLISECONDS);
    });
  }

  private rebuildCaps() {
    clearTimeout(this.capsTimer);
    this.caps.setSlices([]);
    this.stage.redraw();
    const timer = setTimeout(async () => {
      const isStale = () => this.isClosed || this.capsTimer !== timer;
      const slices = [];
      for (const plane of this.planes) {
        const crossed = this.visibleIds.filter((id) => this.boxes.get(id)?.intersectsPlane(plane));
        for await (const solid of fetchSolids(this.model, crossed, isStale)) slices.push(capOf(solid, plane));
      }
      if (isStale()) return;
      this.caps.setSlices(slices);
      this.stage.redraw();
    }, SETTLE_MILLISECONDS);
    this.capsTimer = timer;
  }
}
