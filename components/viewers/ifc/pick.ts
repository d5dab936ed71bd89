import { SnappingClass } from "@thatopen/fragments";
import { Raycaster, Vector2, type Vector3 } from "three";
import type { ModelView } from "./model-view";

const SNAP_PIXELS = 12;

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
  const { left, top, height } = ray.dom.getBoundingClientRect();
  const eye = ray.camera.position;
  const pixelsPerDistance = height / (2 * Math.tan((ray.camera.fov * Math.PI) / 360));
  // A click just outside an outline hits nothing, or something far behind, and still means the corner.
  const farthest = surface ? surface.point.distanceTo(eye) * (1 + (3 * SNAP_PIXELS) / pixelsPerDistance) : Infinity;

  const candidates = [
    ...(snaps ?? []).map(({ point, localId }) => ({ point, productId: localId })),
    ...view.caps.corners,
  ];
  const corners = candidates.flatMap((corner) => {
    const { x = Infinity, y = Infinity } = stage.project(corner.point) ?? {};
    const miss = Math.hypot(left + x - pointer.clientX, top + y - pointer.clientY);
    const distance = corner.point.distanceTo(eye);
    if (miss > SNAP_PIXELS || distance > farthest || !isKept(view, corner)) return [];
    // Of two corners that lie behind each other, the nearer is the one that is seen.
    return [{ ...corner, isCorner: true, score: miss + 0.1 * pixelsPerDistance * Math.log(distance) }];
  });
  return (
    corners.sort(
      (a, b) =>
        a.score - b.score || Number(b.productId === surface?.productId) - Number(a.productId === surface?.productId),
    )[0] ?? surface
  );
}
