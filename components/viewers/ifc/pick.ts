import { SnappingClass } from "@thatopen/fragments";
import { Raycaster, Vector2, type Vector3 } from "three";
import type { ModelView } from "./model-view";

const SNAP_PIXELS = 12;
const SAME_POINT_METRES = 0.003;
/** Each costs a question to the worker. */
const MAX_HIDDEN_CORNERS = 16;

/** A point in the window. */
export type Pointer = { clientX: number; clientY: number };

/** A point of a product: one of its corners, or anywhere on a face. */
export type Hit = { point: Vector3; productId?: number; isCorner?: boolean };

function rayOf({ stage }: ModelView, { clientX, clientY }: Pointer) {
  return { camera: stage.camera, dom: stage.renderer.domElement, mouse: new Vector2(clientX, clientY) };
}

const isKept = ({ planes }: ModelView, { point }: Hit) =>
  planes.every((plane) => plane.distanceToPoint(point) >= -1e-6);

/** The worker knows nothing of the faces that a section plane makes. */
function pickCap(view: ModelView, { clientX, clientY }: Pointer): Hit | undefined {
  const { stage, caps } = view;
  const { left, top, width, height } = stage.renderer.domElement.getBoundingClientRect();
  const raycaster = new Raycaster();
  raycaster.setFromCamera(
    new Vector2(((clientX - left) / width) * 2 - 1, 1 - ((clientY - top) / height) * 2),
    stage.camera,
  );
  const hit = raycaster.intersectObject(caps.faces).find((found) => isKept(view, found));
  return hit && { point: hit.point, productId: caps.owners[hit.faceIndex ?? -1] };
}

/** The nearest face under the pointer, which may be a cut one. */
export async function pickSurface(view: ModelView, pointer: Pointer): Promise<Hit | undefined> {
  const face = await view.model.raycast(rayOf(view, pointer));
  const cap = pickCap(view, pointer);
  const eye = view.stage.camera.position;
  if (!face || (cap && cap.point.distanceTo(eye) <= face.point.distanceTo(eye))) return cap;
  return { point: face.point, productId: face.localId };
}

/** The corner that can be seen nearest to the pointer, if one is close; otherwise the face under it. */
export async function pickPoint(view: ModelView, pointer: Pointer): Promise<Hit | undefined> {
  const { stage } = view;
  const ray = rayOf(view, pointer);
  const [surface, snaps] = await Promise.all([
    pickSurface(view, pointer),
    view.model.raycastWithSnapping({ ...ray, snappingClasses: [SnappingClass.POINT] }),
  ]);
  const { left, top } = ray.dom.getBoundingClientRect();
  const eye = ray.camera.position;
  const snapped = (snaps ?? []).map(({ point, localId }) => ({ point, productId: localId }));
  // Where products share a corner, it counts as that of the one under the pointer.
  const isForeign = ({ productId }: Hit) => Number(productId !== surface?.productId);
  const nearby = [...snapped, ...view.caps.corners]
    .flatMap((corner) => {
      const { x = Infinity, y = Infinity } = stage.project(corner.point) ?? {};
      const at = { clientX: left + x, clientY: top + y };
      const miss = Math.hypot(at.clientX - pointer.clientX, at.clientY - pointer.clientY);
      return miss <= SNAP_PIXELS && isKept(view, corner) ? [{ corner, at, miss: miss + 0.05 * isForeign(corner) }] : [];
    })
    .sort((a, b) => a.miss - b.miss);

  const hidden: Vector3[] = [];
  for (const { corner, at } of nearby) {
    if (hidden.some((point) => point.distanceTo(corner.point) < SAME_POINT_METRES)) continue;
    const cover = await pickSurface(view, at);
    if (!cover || cover.point.distanceTo(eye) > corner.point.distanceTo(eye) - SAME_POINT_METRES) {
      return { ...corner, isCorner: true };
    }
    if (hidden.push(corner.point) >= MAX_HIDDEN_CORNERS) break;
  }
  return surface;
}
