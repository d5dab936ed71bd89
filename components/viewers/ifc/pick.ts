import { SnappingClass } from "@thatopen/fragments";
import { Raycaster, Vector2, type Vector3 } from "three";
import type { ModelView } from "./model-view";

const SNAP_PIXELS = 10;

/** A point in the window. */
export type Pointer = { clientX: number; clientY: number };

function rayOf({ stage }: ModelView, { clientX, clientY }: Pointer) {
  return { camera: stage.camera, dom: stage.renderer.domElement, mouse: new Vector2(clientX, clientY) };
}

export async function pickProduct(view: ModelView, pointer: Pointer): Promise<number | undefined> {
  return (await view.model.raycast(rayOf(view, pointer)))?.localId;
}

/** The point of the model under the pointer, moved to a corner if one is that close. */
export async function pickPoint(view: ModelView, pointer: Pointer): Promise<Vector3 | undefined> {
  const ray = rayOf(view, pointer);
  const [face, snaps] = await Promise.all([
    view.model.raycast(ray),
    view.model.raycastWithSnapping({ ...ray, snappingClasses: [SnappingClass.POINT] }),
  ]);
  const cap = pickCap(view, pointer);
  const eye = ray.camera.position;
  const corners = [...(snaps ?? []).map(({ point }) => point), ...(cap ? view.caps.corners : [])];
  const [surface] = [face?.point, cap].filter((point) => point !== undefined).sort(byDistanceTo(eye));
  // A click just outside an outline hits no surface, and still means the corner.
  if (!surface) return corners.sort(byDistanceTo(eye))[0];

  const metresPerPixel =
    (2 * surface.distanceTo(eye) * Math.tan((ray.camera.fov * Math.PI) / 360)) / ray.dom.clientHeight;
  const [corner] = corners.sort(byDistanceTo(surface));
  return corner && corner.distanceTo(surface) < SNAP_PIXELS * metresPerPixel ? corner : surface;
}

/** The worker knows nothing of the faces that a section plane makes. */
function pickCap({ stage, caps, planes }: ModelView, { clientX, clientY }: Pointer) {
  const { left, top, width, height } = stage.renderer.domElement.getBoundingClientRect();
  const raycaster = new Raycaster();
  raycaster.setFromCamera(
    new Vector2(((clientX - left) / width) * 2 - 1, 1 - ((clientY - top) / height) * 2),
    stage.camera,
  );
  return raycaster
    .intersectObject(caps.faces)
    .find(({ point }) => planes.every((plane) => plane.distanceToPoint(point) >= 0))?.point;
}

const byDistanceTo = (origin: Vector3) => (a: Vector3, b: Vector3) => a.distanceTo(origin) - b.distanceTo(origin);
